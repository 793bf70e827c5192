// Operands as the commands read and write them. The parsers throw std::invalid_argument, with a message that
// reads on from the operand's name.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mulbench {

// Two lowercase digits for each byte, in order.
std::string hex_of_bytes(std::span<const uint8_t> bytes);
std::vector<uint8_t> bytes_from_hex(std::string_view text);

// A little-endian integer as big-endian digits, with no prefix or leading zeros.
std::string hex_of_integer(std::span<const uint8_t> integer);
// Takes an optional 0x. The result has no high zero bytes.
std::vector<uint8_t> integer_from_hex(std::string_view text);

// The integer as 0x and lowercase digits with no leading zeros. Empty if the text is no integer in hex.
std::optional<std::string> canonical_hex(std::string_view text);
int64_t hex_bit_length(std::string_view text);

}  // namespace mulbench
