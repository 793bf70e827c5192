#include "engine/support/sha256.h"

#include <stdexcept>

#include <openssl/sha.h>

#include "engine/hex.h"

namespace mulbench {

std::vector<uint8_t> sha256(std::span<const uint8_t> bytes) {
  std::vector<uint8_t> digest(SHA256_DIGEST_LENGTH);
  if (SHA256(bytes.data(), bytes.size(), digest.data()) == nullptr) {
    throw std::runtime_error("OpenSSL could not compute a SHA-256");
  }
  return digest;
}

std::string sha256_hex(std::span<const uint8_t> bytes) {
  return hex_of_bytes(sha256(bytes));
}

std::string sha256_hex(std::string_view text) {
  return sha256_hex(std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

}  // namespace mulbench
