#include "plugins/multiprecision/oracle.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/hex.h"
#include "engine/plugin/openssl.h"
#include "engine/plugin/study.h"

namespace mulbench::multiprecision {

Bytes expected_product(const Bytes& a, const Bytes& b) {
  const openssl::BigNumber product = openssl::big_number(a);
  openssl::require(
      BN_mul(product.get(), product.get(), openssl::big_number(b).get(), openssl::big_context().get()) == 1);
  return openssl::bytes_of(*product, a.size() + b.size());
}

void check_product(const Bytes& a, const Bytes& b, const Bytes& result) {
  const Bytes expected = expected_product(a, b.empty() ? a : b);
  if (result == expected) {
    return;
  }
  Facts evidence{
      {"a", hex_of_integer(a)}, {"expected", hex_of_integer(expected)}, {"result", hex_of_integer(result)}};
  std::string input = "a=" + hex_of_integer(a);
  if (!b.empty()) {
    evidence["b"] = hex_of_integer(b);
    input += " b=" + hex_of_integer(b);
  }
  const auto byte = std::ranges::mismatch(result, expected).in1 - result.begin();
  throw plugin::WrongResult(
      fmt::format("byte {} of the result differs from OpenSSL's for {}: it is {:#04x} and should be {:#04x}",
                  byte, input, result.at(byte), expected.at(byte)),
      evidence);
}

}  // namespace mulbench::multiprecision
