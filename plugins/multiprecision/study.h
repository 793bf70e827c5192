// Multiprecision multiplication and squaring on 8-bit AVR, after Kim, Park and Lee (2009).
#pragma once

#include "engine/plugin/code_probe.h"
#include "engine/plugin/targets.h"

namespace mulbench::multiprecision {

class MultiprecisionStudy : public plugin::TabledStudy {
 public:
  MultiprecisionStudy();
};

inline constexpr int kBitStep = 32;
inline constexpr int kMaxBits = 1024;

// For every chip. `default_bits` are the sizes at which a user's code is tried first.
std::unique_ptr<plugin::Target> avr_target(std::vector<Value> default_bits);

// The operation and the sizes that the code is limited to, given the sizes that run by default.
Condition made_for(plugin::CodeProbe& probe, const Point& point, const std::vector<Value>& default_bits);

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

}  // namespace mulbench::multiprecision
