// The cores, by name.
#pragma once

#include "engine/fpga_sim/design.h"
#include "engine/point.h"
#include "plugins/modmul/core.h"

namespace mulbench::modmul {

struct Strategy {
  std::string name;
  std::string summary;
  std::string top;                  // the module, whose files rtl/TOP.f lists
  std::vector<std::string> states;  // by the value of status_o.state
  std::unique_ptr<Core> (*make)(int word_bits);
  bool has_multiplier = true;
  bool needs_odd_modulus = false;
};

const std::vector<Strategy>& strategies();

// A strategy with its parameters.
class Variant {
 public:
  // From the axes `strategy` and, where it applies, `word_bits`.
  explicit Variant(const Point& point);

  [[nodiscard]] const Strategy& strategy() const { return *strategy_; }
  [[nodiscard]] std::unique_ptr<Core> make_core() const { return strategy_->make(word_bits_); }
  [[nodiscard]] fpga_sim::Design design() const;
  // Why the core cannot take this modulus, or an empty string.
  [[nodiscard]] std::string objection_to(const Integer& modulus) const;

 private:
  const Strategy* strategy_;
  int word_bits_ = 0;
};

}  // namespace mulbench::modmul
