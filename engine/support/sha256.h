#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace mulbench {

// OpenSSL's SHA-256, in lowercase hex.
std::string sha256_hex(std::span<const uint8_t> bytes);
std::string sha256_hex(std::string_view text);

}  // namespace mulbench
