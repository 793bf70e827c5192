// Steps through UTF-8 a letter at a time.
#pragma once

#include <array>
#include <bit>
#include <string_view>

namespace mulbench {

struct Letter {
  std::string_view bytes;  // one byte, if they are not UTF-8
  char32_t code = 0xfffd;
  bool valid = false;
};

// `text` is not empty.
inline Letter first_letter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const Letter broken{text.substr(0, 1)};
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length == 0) {
    return {broken.bytes, lead, true};
  }
  if (length == 1 || length > 4 || length > text.size()) {
    return broken;
  }
  char32_t code = lead & (0x7fU >> length);
  for (const unsigned char byte : text.substr(1, length - 1)) {
    if (byte >> 6U != 2) {
      return broken;
    }
    code = code << 6U | (byte & 0x3fU);
  }
  constexpr std::array<char32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < kLeast[length] || code > 0x10ffff || is_surrogate
             ? broken
             : Letter{text.substr(0, length), code, true};
}

}  // namespace mulbench
