// Multiprecision products, squares and Montgomery products: on the CPU and the GPU, and on 8-bit AVR after
// Kim, Park and Lee (2009).
#pragma once

#include "engine/plugin/code_probe.h"
#include "engine/plugin/product.h"
#include "engine/plugin/targets.h"

namespace mulbench::multiprecision {

class MultiprecisionStudy : public plugin::TabledStudy {
 public:
  MultiprecisionStudy();
};

inline constexpr int kBitStep = 32;
inline constexpr int kMaxAvrBits = 1024;
inline constexpr int kMaxBits = 1 << 22;

inline constexpr const char* kTransferTime = "transfer_time";
// Whether the threads make a product each, or one between them.
inline constexpr const char* kParallelAxis = "parallel";

// For every chip. `default_bits` are the sizes at which a user's code is tried first.
std::unique_ptr<plugin::Target> avr_target(std::vector<Value> default_bits);

std::vector<Choice> avr_strategies(plugin::Operation operation);

std::unique_ptr<plugin::Target> cpu_target();
// For `cuda` and `opencl`.
std::unique_ptr<plugin::Target> gpu_target();

// The operation, the modulus and the sizes that the code is limited to, given the sizes that run by default.
Condition made_for(plugin::CodeProbe& probe, const Point& point, const std::vector<Value>& default_bits);

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

}  // namespace mulbench::multiprecision
