#include "plugins/modmul/oracle.h"

#include <fmt/core.h>

#include "engine/plugin/openssl.h"
#include "engine/plugin/study.h"

namespace mulbench::modmul {

Integer expected_product(const Operands& operands, const Integer& modulus) {
  const openssl::BigNumber product = openssl::big_number(operands.a.bytes());
  openssl::require(BN_mod_mul(product.get(), product.get(), openssl::big_number(operands.b.bytes()).get(),
                              openssl::big_number(modulus.bytes()).get(), openssl::big_context().get()) == 1);
  return Integer::from_bytes(openssl::bytes_of(*product));
}

void check_product(const Operands& operands, const Integer& modulus, const Integer& result) {
  const Integer expected = expected_product(operands, modulus);
  if (result != expected) {
    throw plugin::WrongResult(
        fmt::format("the result differs from OpenSSL's for a={} b={}", operands.a.hex(), operands.b.hex()),
        {{"a", operands.a.hex()},
         {"b", operands.b.hex()},
         {"modulus", modulus.hex()},
         {"expected", expected.hex()},
         {"result", result.hex()}});
  }
}

}  // namespace mulbench::modmul
