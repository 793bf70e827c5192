// The study's strategies on an AVR, and the kernel that each makes for a point.
#pragma once

#include <span>

#include "engine/avr/kernels/kernels.h"
#include "plugins/multiprecision/inputs.h"

namespace mulbench::multiprecision {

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
