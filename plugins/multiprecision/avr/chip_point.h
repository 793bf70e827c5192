// A kernel on a simulated chip, generated or the user's own (docs/own-code.md). Both get the same inputs,
// checks and metrics.
#pragma once

#include "engine/avr/checked_kernel.h"
#include "engine/avr/findings.h"
#include "engine/plugin/input_checks.h"
#include "plugins/multiprecision/avr/sketch.h"
#include "plugins/multiprecision/inputs.h"

namespace mulbench::multiprecision {

class ChipPoint : public plugin::OpenPoint {
 public:
  [[nodiscard]] int input_count() const final { return static_cast<int>(inputs_.size()); }
  // The last sample has the deep checks, and reports what all the checks found.
  std::vector<Reading> sample(int index) final;
  [[nodiscard]] plugin::Remarks remarks() const final { return findings_.remarks; }

  avr::KernelCall evaluate(const Operands& operands);
  // Call it after sampling.
  virtual SketchKernel for_sketch() = 0;
  virtual nlohmann::json trace(const Operands& operands) = 0;

 protected:
  ChipPoint(const Point& point, const plugin::OpenOptions& options);

  virtual avr::CheckedKernel& checked() = 0;
  [[nodiscard]] virtual avr::CodeMap code_map() const = 0;
  [[nodiscard]] virtual size_t flash_bytes() const = 0;
  // Calls `check`, and may add to what it throws.
  virtual void explaining(const std::function<void()>& check) { check(); }
  virtual void add_readings(std::vector<Reading>& /*readings*/, const avr::Profile& /*profile*/) const {}

  avr::Chip chip_;
  Shape shape_;
  Bytes modulus_;
  avr::Findings findings_;

 private:
  std::vector<Operands> inputs_;
  plugin::InputChecks checks_;
  int64_t most_cycles_ = 0;
};

// Both save what `--keep` asks for, and throw plugin::Skip if the kernel is not for the point.
std::unique_ptr<ChipPoint> generated_point(const Point& point, const plugin::OpenOptions& options);
std::unique_ptr<ChipPoint> own_point(const Point& point, const plugin::OpenOptions& options);

}  // namespace mulbench::multiprecision
