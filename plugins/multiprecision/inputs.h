// Little-endian integers: the inputs that a point is checked on.
#pragma once

#include <vector>

#include "engine/avr/instruction.h"

namespace mulbench::multiprecision {

using avr::Bytes;

struct Operands {
  Bytes a;
  Bytes b;
};

// Edge cases, then random ones. They depend on the length and the seed alone, so every strategy gets the
// same. A square uses each `a`.
std::vector<Operands> test_operands(int bytes, uint64_t seed);

}  // namespace mulbench::multiprecision
