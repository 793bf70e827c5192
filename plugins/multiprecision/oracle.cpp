#include "plugins/multiprecision/oracle.h"

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>
#include <openssl/bn.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

#include "engine/hex.h"
#include "engine/plugin/study.h"

namespace mulbench::multiprecision {
namespace {

using BigNumber = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

BigNumber big_number(const Bytes& integer) {
  return {BN_lebin2bn(integer.data(), static_cast<int>(integer.size()), nullptr), &BN_free};
}

}  // namespace

Bytes expected_product(const Bytes& a, const Bytes& b) {
  const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), &BN_CTX_free);
  const BigNumber product = big_number(a);
  const BigNumber factor = big_number(b);
  Bytes result(a.size() + b.size());
  if (!context || !product || !factor ||
      BN_mul(product.get(), product.get(), factor.get(), context.get()) != 1 ||
      BN_bn2lebinpad(product.get(), result.data(), static_cast<int>(result.size())) < 0) {
    throw std::runtime_error("OpenSSL could not multiply");
  }
  return result;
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

std::string oracle_version() {
  return std::string("OpenSSL ") + OpenSSL_version(OPENSSL_VERSION_STRING);
}

}  // namespace mulbench::multiprecision
