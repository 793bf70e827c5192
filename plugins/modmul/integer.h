// The unsigned integers on the cores' ports.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mulbench::modmul {

inline constexpr int kMaxBits = 521;

struct Integer {
  std::array<uint32_t, (kMaxBits + 31) / 32> words{};  // little-endian, as Verilator holds a port

  // Both throw std::invalid_argument, with a message that reads on from the operand's name.
  static Integer from_hex(std::string_view text);
  static Integer from_bytes(std::span<const uint8_t> little_endian);
  static Integer power_of_two(int exponent);
  static Integer all_ones(int bits);

  [[nodiscard]] std::string hex() const;
  [[nodiscard]] std::vector<uint8_t> bytes() const;
  [[nodiscard]] int bit_length() const;
  [[nodiscard]] bool is_odd() const { return words[0] % 2 == 1; }
  // This must be at least `small`.
  [[nodiscard]] Integer minus(uint32_t small) const;

  Integer operator&(const Integer& other) const;
  Integer operator|(const Integer& other) const;
  std::strong_ordering operator<=>(const Integer& other) const;
  bool operator==(const Integer&) const = default;
};

struct Operands {
  Integer a;
  Integer b;
};

}  // namespace mulbench::modmul
