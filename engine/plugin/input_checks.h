// A point measures a few inputs and checks many more. This counts them, as `checked_inputs`.
#pragma once

#include <functional>

#include "engine/plugin/study.h"

namespace mulbench::plugin {

class InputChecks {
 public:
  // `measured` inputs are checked as they are measured, so the count is never less.
  InputChecks(const OpenOptions& options, int64_t measured) : wanted_(options.inputs), done_(measured) {}

  // `check` checks from 1 to `most` further inputs, and returns how many. It is called until there are as
  // many as the user asked for, or else `usual`, and then while `goes_on` holds. If the user's number takes
  // long, this throws Busy, and the next call carries on.
  void complete(int64_t usual, const std::function<int64_t(int64_t most)>& check,
                const std::function<bool()>& goes_on = nullptr);

  [[nodiscard]] int64_t done() const { return done_; }
  [[nodiscard]] Reading reading() const {
    return {kCheckedInputs, static_cast<double>(done_), Origin::Simulated};
  }

 private:
  int64_t wanted_;
  int64_t done_;
};

Metric checked_inputs_metric();

}  // namespace mulbench::plugin
