// A bound that an algorithm relies on. Only the tests' own copy of the code checks it, so what is timed stays
// the same.
#pragma once

#ifdef MULBENCH_CHECK_BOUNDS
#include <stdexcept>
#define MULBENCH_BOUND(condition) \
  ((condition) ? void() : throw std::logic_error("a bound does not hold: " #condition))
#else
#define MULBENCH_BOUND(condition) static_cast<void>(0)
#endif
