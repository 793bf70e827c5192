// The smallest kernels: a loop over the bytes of b, inside one over strips of a.
#pragma once

#include "engine/avr/kernels/tuned/allocation.h"

namespace mulbench::avr::kernels {

enum class LoopForm : uint8_t {
  OneRow,    // in each turn, which then moves the sum down its registers. It squares as it multiplies
  Rotating,  // as many rows as the strip is wide, so that the registers change roles instead
};

// `width` is 4 or 8, and divides the length.
Routine looped_routine(Shape shape, int width, LoopForm form);

}  // namespace mulbench::avr::kernels
