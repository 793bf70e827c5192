// The cores, by name.
#pragma once

#include <optional>

#include "engine/fpga_sim/design.h"
#include "engine/point.h"
#include "plugins/modmul/core.h"

namespace mulbench::modmul {

struct Strategy {
  std::string name;
  std::string summary;
  std::string top;                  // the module, whose files rtl/TOP.f lists
  std::vector<std::string> states;  // by the value of status_o.state
  std::unique_ptr<Core> (*make)(int word_bits) = nullptr;
  bool has_multiplier = true;
  bool needs_odd_modulus = false;
  bool needs_papers_length = false;
};

const std::vector<Strategy>& strategies();

// In the order of tuned's parameter Multiplier.
inline constexpr std::array kMultiplierKinds{"tiled", "booth", "karatsuba"};
inline constexpr int kFullMultiplier = 264;

// A strategy with its parameters, or a user's core.
class Variant {
 public:
  // From `strategy` and the axes that apply to it. Throws plugin::Skip for imported code.
  explicit Variant(const Point& point, const std::optional<UserCode>& code = std::nullopt);

  [[nodiscard]] const Strategy& strategy() const { return strategy_; }
  [[nodiscard]] const fpga_sim::Design& design() const { return design_; }
  // Otherwise the plugin has it, and our tests have been over it.
  [[nodiscard]] bool is_built_on_demand() const { return strategy_.make == nullptr; }
  [[nodiscard]] std::unique_ptr<Core> make_core() const;
  // Why the core cannot take this modulus, or an empty string.
  [[nodiscard]] std::string objection_to(const Integer& modulus) const;

 private:
  void set_tuned_parameters(const Point& point);

  Strategy strategy_;
  fpga_sim::Design design_;
  int word_bits_ = 0;
  int64_t max_bits_ = kMaxBits;
};

}  // namespace mulbench::modmul
