// A logic analyser on a core: its ports, and registers inside it by name, in every cycle.
#pragma once

#include "engine/result.h"
#include "plugins/modmul/rtl/driver.h"
#include "plugins/modmul/strategies.h"

namespace mulbench::modmul {

struct Cycle {
  bool loads = false;  // its closing edge takes operands
  Outputs outputs;
  std::string state;
  // Signals in hex with no leading zeros, before and after the closing edge.
  Facts during = {};
  Facts after = {};
};

class Probe {
 public:
  explicit Probe(const Point& point);

  [[nodiscard]] const Strategy& strategy() const { return variant_.strategy(); }
  [[nodiscard]] Driver& driver() { return driver_; }

  // The cycles that `work` takes on the driver. `signals` are paths under the top module, as in
  // "u_datapath.p_q". It may be called once, and throws std::logic_error for a signal that the core lacks.
  std::vector<Cycle> watch(const std::vector<std::string>& signals, const std::function<void()>& work);

 private:
  Variant variant_;
  std::unique_ptr<Core> core_;
  std::vector<Cycle> cycles_;
  Driver driver_;
};

// The first and the last few of many digits.
std::string ends_of(const std::string& digits, size_t each);

}  // namespace mulbench::modmul
