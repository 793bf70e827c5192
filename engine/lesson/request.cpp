#include "engine/lesson/request.h"

#include <charconv>

#include <fmt/core.h>

namespace mulbench::lesson {

int64_t Request::integer(const std::string& name, int64_t least, int64_t most) const {
  const std::string digits =
      operand(name, [](const std::string& text) { return converted(text, Base::Decimal, Base::Decimal); });
  int64_t value = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (value < least || value > most) {
    throw BadOperand(name, fmt::format("must be from {} to {}", number(least), number(most)));
  }
  return value;
}

std::string Request::number(std::string_view hex) const {
  return (base == Base::Hex ? "0x" : "") + converted(hex, Base::Hex, base);
}

std::string Request::number(int64_t natural) const {
  return number(fmt::format("{:x}", natural));
}

}  // namespace mulbench::lesson
