#pragma once

#include "engine/avr/kernels/kernels.h"

namespace mulbench::avr::kernels {

// The smallest kernels: a loop over the bytes of b, inside one over strips of a. `width` is 4 or 8, and
// divides the length. They square as they multiply.
Program looped_kernel(Shape shape, int width);

}  // namespace mulbench::avr::kernels
