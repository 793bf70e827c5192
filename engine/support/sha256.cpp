#include "engine/sha256.h"

#include <array>
#include <stdexcept>

#include <openssl/sha.h>

#include "engine/hex.h"

namespace mulbench {

std::string sha256_hex(std::span<const uint8_t> bytes) {
  std::array<uint8_t, SHA256_DIGEST_LENGTH> digest{};
  if (SHA256(bytes.data(), bytes.size(), digest.data()) == nullptr) {
    throw std::runtime_error("OpenSSL could not compute a SHA-256");
  }
  return hex_of_bytes(digest);
}

std::string sha256_hex(std::string_view text) {
  return sha256_hex(std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

}  // namespace mulbench
