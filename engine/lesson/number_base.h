// The base in which a lesson's numbers are typed and shown.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mulbench::lesson {

// Only Hex and Decimal are those of numbers, and can be switched.
enum class Base : uint8_t { None, Hex, Decimal, HexBytes };

constexpr bool is_number(Base base) {
  return base == Base::Hex || base == Base::Decimal;
}

// "hex", "decimal" or "hex bytes"
std::string_view name_of(Base base);
// Throws UsageError for any name but those of the first two.
Base base_named(std::string_view name);

// Digits that follow 0x are hex in any base. Throws std::invalid_argument, as the parsers of engine/hex.h do.
std::string converted(std::string_view number, Base from, Base to);

}  // namespace mulbench::lesson
