#include "plugins/modmul/integer.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <stdexcept>

#include "engine/hex.h"

namespace mulbench::modmul {

Integer Integer::from_hex(std::string_view text) {
  return from_bytes(integer_from_hex(text));
}

Integer Integer::from_bytes(std::span<const uint8_t> little_endian) {
  Integer integer;
  if (little_endian.size() > sizeof(integer.words)) {
    throw std::invalid_argument("has more than " + std::to_string(kMaxBits) + " bits");
  }
  for (size_t at = 0; at < little_endian.size(); ++at) {
    integer.words[at / 4] |= uint32_t{little_endian[at]} << 8 * (at % 4);
  }
  return integer;
}

Integer Integer::power_of_two(int exponent) {
  Integer power;
  power.words.at(exponent / 32) = uint32_t{1} << exponent % 32;
  return power;
}

Integer Integer::all_ones(int bits) {
  return power_of_two(bits).minus(1);
}

std::string Integer::hex() const {
  return hex_of_integer(bytes());
}

std::vector<uint8_t> Integer::bytes() const {
  std::vector<uint8_t> little_endian(sizeof(words));
  for (size_t at = 0; at < little_endian.size(); ++at) {
    little_endian[at] = static_cast<uint8_t>(words[at / 4] >> 8 * (at % 4));
  }
  return little_endian;
}

int Integer::bit_length() const {
  for (int at = static_cast<int>(words.size()) - 1; at >= 0; --at) {
    if (words[at] != 0) {
      return 32 * at + static_cast<int>(std::bit_width(words[at]));
    }
  }
  return 0;
}

Integer Integer::minus(uint32_t small) const {
  Integer difference = *this;
  for (uint32_t& word : difference.words) {
    const bool borrows = word < small;
    word -= small;
    small = borrows ? 1 : 0;
  }
  return difference;
}

Integer Integer::operator&(const Integer& other) const {
  Integer both;
  std::ranges::transform(words, other.words, both.words.begin(), std::bit_and{});
  return both;
}

Integer Integer::operator|(const Integer& other) const {
  Integer either;
  std::ranges::transform(words, other.words, either.words.begin(), std::bit_or{});
  return either;
}

std::strong_ordering Integer::operator<=>(const Integer& other) const {
  return std::lexicographical_compare_three_way(words.rbegin(), words.rend(), other.words.rbegin(),
                                                other.words.rend());
}

}  // namespace mulbench::modmul
