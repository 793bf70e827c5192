// A point whose strategy is the user's own code (docs/own-code.md).
#pragma once

#include "engine/avr/watched_runner.h"
#include "engine/plugin/study.h"
#include "plugins/multiprecision/avr/own_shape.h"
#include "plugins/multiprecision/inputs.h"

namespace mulbench::multiprecision {

class OwnPoint : public plugin::OpenPoint {
 public:
  // Throws plugin::Skip if the code is made for another point, and avr::Fault if it does not build.
  OwnPoint(const Point& point, const UserCode& code, uint64_t seed);

  [[nodiscard]] int input_count() const override { return static_cast<int>(inputs_.size()); }
  [[nodiscard]] Facts environment() const override;
  std::vector<Reading> sample(int index) override;

  avr::KernelCall run_checked(const Operands& operands);
  void keep(const std::filesystem::path& directory) const;
  // Assembly that defines the function as `symbol` and runs wherever it is linked. Call it after sampling.
  // Throws avr::Fault for a linked program that cannot be moved.
  [[nodiscard]] std::string movable_source(const std::string& symbol) const;
  [[nodiscard]] size_t flash_bytes() const;

 private:
  void skip_unless_made_for_it() const;
  [[nodiscard]] std::vector<avr::Function> functions_entered() const;
  [[nodiscard]] std::string moved_machine_code(const std::string& symbol) const;

  UserCode code_;
  avr::Chip chip_;
  Shape shape_;
  std::unique_ptr<avr::UserProgram> program_;
  std::unique_ptr<avr::WatchedRunner> runner_;
  std::vector<Operands> inputs_;
  std::set<int64_t> cycles_seen_;
};

}  // namespace mulbench::multiprecision
