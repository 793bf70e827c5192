// The study's strategies on an AVR, and the kernel that each makes for a point.
#pragma once

#include <span>

#include "engine/avr/kernels/kernels.h"
#include "engine/point.h"

namespace mulbench::multiprecision {

inline constexpr const char* kFlashLimitAxis = "flash_limit";
inline constexpr int64_t kMaxFlashLimit = 262144;

struct Strategy {
  const char* name;
  const char* summary;
  avr::Program (*generate)(avr::kernels::Shape shape, const Point& point, const avr::Chip& chip);
  bool catches_carries = false;  // so the paper's proposed ADCC instruction applies
};

std::span<const Strategy> strategies(plugin::Operation operation = plugin::Operation::Multiply);

struct Kernel {
  const Strategy* strategy;
  avr::kernels::Shape shape;
  avr::Program program;
};

// Throws plugin::Skip for a combination that makes no sense.
Kernel generate_kernel(const Point& point, const avr::Chip& chip);

}  // namespace mulbench::multiprecision
