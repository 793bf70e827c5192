#include "engine/plugin/input_checks.h"

#include <chrono>

#include <fmt/core.h>

namespace mulbench::plugin {

void InputChecks::complete(int64_t usual, const std::function<int64_t(int64_t)>& check,
                           const std::function<bool()>& goes_on) {
  const auto report_at = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  const int64_t goal = wanted_ > 0 ? wanted_ : usual;
  while (done_ < goal) {
    if (wanted_ > 0 && std::chrono::steady_clock::now() > report_at) {
      throw Busy(fmt::format("checked {} of {} inputs", done_, goal));
    }
    done_ += check(goal - done_);
  }
  while (wanted_ == 0 && goes_on && goes_on()) {
    done_ += check(usual);
  }
}

// It grows with itself, so that `compare` calls a different number neither better nor worse.
Metric checked_inputs_metric() {
  return {kCheckedInputs, "Checked inputs", "inputs",      "On which the result agreed with the oracle's",
          false,          Better::Higher,   kCheckedInputs};
}

}  // namespace mulbench::plugin
