#include "engine/hex.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <stdexcept>

#include <fmt/format.h>

namespace mulbench {
namespace {

bool is_hex(std::string_view text) {
  return text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

}  // namespace

std::string hex_of_bytes(std::span<const uint8_t> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::vector<uint8_t> bytes_from_hex(std::string_view text) {
  if (!is_hex(text) || text.size() % 2 != 0) {
    throw std::invalid_argument("is not bytes in hex, two digits each");
  }
  std::vector<uint8_t> bytes;
  for (size_t at = 0; at < text.size(); at += 2) {
    std::from_chars(&text[at], &text[at] + 2, bytes.emplace_back(), 16);
  }
  return bytes;
}

std::string hex_of_integer(std::span<const uint8_t> integer) {
  const std::string digits = hex_of_bytes(std::vector(integer.rbegin(), integer.rend()));
  const size_t first = digits.find_first_not_of('0');
  return first == std::string::npos ? "0" : digits.substr(first);
}

std::vector<uint8_t> integer_from_hex(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) {
    text.remove_prefix(2);
  }
  if (text.empty() || !is_hex(text)) {
    throw std::invalid_argument("is not an unsigned integer in hex");
  }
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
  std::vector<uint8_t> integer = bytes_from_hex(std::string(text.size() % 2, '0').append(text));
  std::ranges::reverse(integer);
  return integer;
}

std::optional<std::string> canonical_hex(std::string_view text) {
  try {
    return "0x" + hex_of_integer(integer_from_hex(text));
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

int64_t hex_bit_length(std::string_view text) {
  const std::vector<uint8_t> integer = integer_from_hex(text);
  return integer.empty() ? 0 : 8 * (std::ssize(integer) - 1) + std::bit_width(integer.back());
}

}  // namespace mulbench
