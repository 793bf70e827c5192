// OpenSSL, which shares nothing with the cores.
#pragma once

#include "plugins/modmul/integer.h"

namespace mulbench::modmul {

Integer expected_product(const Operands& operands, const Integer& modulus);

// Throws plugin::WrongResult, with the input and both answers, unless `result` is a * b mod `modulus`.
void check_product(const Operands& operands, const Integer& modulus, const Integer& result);

}  // namespace mulbench::modmul
