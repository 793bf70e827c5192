// Whole kernels: a core that one recipe makes, under levels of Karatsuba that work in memory.
#pragma once

#include "engine/avr/kernels/tuned/allocation.h"

namespace mulbench::avr::kernels {

struct Layering {
  int levels = 0;
  // How many of the top levels call one copy of the code below them. The others have three copies.
  int calling_levels = 0;
};

inline constexpr int kMaxCallingLevels = 4;
// Room for a return address on any chip, so that a kernel runs on all of them.
inline constexpr int kReturnAddressRoom = 3;
// Z has to reach a core's frame over the return addresses.
inline constexpr int kMaxCoreFrame = 63 - kMaxCallingLevels * kReturnAddressRoom;

// 2^levels must divide the length, and leave one that has a recipe.
Program layered_kernel(Shape shape, Layering layering);

// Adds the stack frame and the saving of registers. Each routine calls only the one after it.
Program as_kernel(const Routine& top, const std::vector<Program>& called = {});

}  // namespace mulbench::avr::kernels
