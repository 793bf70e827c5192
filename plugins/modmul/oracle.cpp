#include "plugins/modmul/oracle.h"

#include <fmt/core.h>
#include <openssl/crypto.h>

#include "engine/plugin/study.h"
#include "plugins/modmul/big_number.h"

namespace mulbench::modmul {

Integer expected_product(const Operands& operands, const Integer& modulus) {
  const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), &BN_CTX_free);
  const BigNumber product = big_number(operands.a);
  if (!context || BN_mod_mul(product.get(), product.get(), big_number(operands.b).get(),
                             big_number(modulus).get(), context.get()) != 1) {
    throw std::runtime_error("OpenSSL could not multiply");
  }
  return integer_of(*product);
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

std::string oracle_version() {
  return std::string("OpenSSL ") + OpenSSL_version(OPENSSL_VERSION_STRING);
}

}  // namespace mulbench::modmul
