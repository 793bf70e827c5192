// Karatsuba's method in little flash: one routine for all levels, which calls itself and makes its sums in
// loops.
#pragma once

#include "engine/avr/kernels/tuned/allocation.h"

namespace mulbench::avr::kernels {

// In instructions: a relative jump passes over it.
constexpr size_t kLongestRecursionCore = 2000;

// `core` is for 2^-levels of the length, which must be a multiple of 4 bytes. There is at least one level.
Program recursive_kernel(Shape shape, int levels, const Routine& core);

}  // namespace mulbench::avr::kernels
