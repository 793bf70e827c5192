#include "engine/plugin/openssl.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <openssl/crypto.h>
#include <openssl/err.h>

namespace mulbench::openssl {

void require(bool succeeded) {
  if (!succeeded) {
    std::array<char, 256> text{};
    ERR_error_string_n(ERR_get_error(), text.data(), text.size());
    throw std::runtime_error(std::string("OpenSSL failed: ") + text.data());
  }
}

BigNumber big_number(std::span<const uint8_t> integer) {
  BigNumber number(BN_lebin2bn(integer.data(), static_cast<int>(integer.size()), nullptr));
  require(number != nullptr);
  return number;
}

BigContext big_context() {
  BigContext context(BN_CTX_new());
  require(context != nullptr);
  return context;
}

std::vector<uint8_t> bytes_of(const BIGNUM& number, size_t length) {
  std::vector<uint8_t> integer(std::max<size_t>(length, BN_num_bytes(&number)));
  require(integer.empty() || BN_bn2lebinpad(&number, integer.data(), static_cast<int>(integer.size())) >= 0);
  return integer;
}

std::string version() {
  return std::string("OpenSSL ") + OpenSSL_version(OPENSSL_VERSION_STRING);
}

}  // namespace mulbench::openssl
