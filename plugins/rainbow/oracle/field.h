// GF(256) as Rainbow builds it, and linear algebra over it. Addition is exclusive or. At each step of the
// tower the low half of the bits is the constant coefficient:
//
//   GF(4) = GF(2)[x] / (x^2 + x + 1)   GF(16) = GF(4)[y] / (y^2 + y + x)   GF(256) = GF(16)[z] / (z^2 + z +
//   xy)
#pragma once

#include "plugins/rainbow/oracle/parameters.h"

namespace mulbench::rainbow {

uint8_t product(uint8_t a, uint8_t b);

// sum += scalar * vector, over the length of `vector`.
void add_multiple(std::span<uint8_t> sum, ByteView vector, uint8_t scalar);

// Gauss-Jordan elimination: turns the rows' leading square into the identity. False if it is singular.
bool reduce_rows(std::vector<Bytes>& rows);

}  // namespace mulbench::rainbow
