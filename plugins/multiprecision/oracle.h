// OpenSSL, which shares no code with the kernels.
#pragma once

#include "plugins/multiprecision/inputs.h"

namespace mulbench::multiprecision {

// Twice as long as `a`. An empty `b` means a square.
Bytes expected_product(const Bytes& a, const Bytes& b);

// Throws plugin::WrongResult, with the input and the first byte that differs, unless `result` is that.
void check_product(const Bytes& a, const Bytes& b, const Bytes& result);

}  // namespace mulbench::multiprecision
