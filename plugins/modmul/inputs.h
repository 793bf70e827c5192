// Seeded inputs that lean towards the edges. All operands are below the modulus.
#pragma once

#include <random>

#include "plugins/modmul/integer.h"

namespace mulbench::modmul {

// Below 2^bits: uniform, or with long runs of ones and zeros.
Integer random_integer(int bits, std::mt19937_64& random);

// As random_integer(), or just below the modulus.
Operands random_operands(const Integer& modulus, std::mt19937_64& random);

// The edge cases, and then random ones. The last is uniform.
std::vector<Operands> test_operands(const Integer& modulus, uint64_t seed);

}  // namespace mulbench::modmul
