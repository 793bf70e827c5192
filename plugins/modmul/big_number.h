// OpenSSL's integers.
#pragma once

#include <memory>
#include <stdexcept>

#include <openssl/bn.h>

#include "plugins/modmul/integer.h"

namespace mulbench::modmul {

using BigNumber = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

inline BigNumber big_number(const Integer& integer) {
  const std::vector<uint8_t> bytes = integer.bytes();
  BigNumber number(BN_lebin2bn(bytes.data(), static_cast<int>(bytes.size()), nullptr), &BN_free);
  if (!number) {
    throw std::bad_alloc();
  }
  return number;
}

inline Integer integer_of(const BIGNUM& number) {
  std::vector<uint8_t> bytes(BN_num_bytes(&number));
  BN_bn2lebinpad(&number, bytes.data(), static_cast<int>(bytes.size()));
  return Integer::from_bytes(bytes);
}

}  // namespace mulbench::modmul
