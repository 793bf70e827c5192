// What an oracle needs of OpenSSL. Integers are little-endian bytes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <openssl/bn.h>

namespace mulbench::openssl {

template <auto Free>
struct Freeing {
  void operator()(auto* object) const { Free(object); }
};
using BigNumber = std::unique_ptr<BIGNUM, Freeing<BN_free>>;
using BigContext = std::unique_ptr<BN_CTX, Freeing<BN_CTX_free>>;

// Throws std::runtime_error with OpenSSL's reason.
void require(bool succeeded);

BigNumber big_number(std::span<const uint8_t> integer = {});
BigContext big_context();
// With high zero bytes only as far as `length`.
std::vector<uint8_t> bytes_of(const BIGNUM& number, size_t length = 0);

// "OpenSSL 3.0.17", for a point's `oracle` fact.
std::string version();

}  // namespace mulbench::openssl
