// From a method and a digit width chosen at run time to the code that was compiled for them.
#pragma once

#include <stdexcept>

#include "plugins/modexp/barrett.h"
#include "plugins/modexp/classical.h"
#include "plugins/modexp/dr_cm.h"
#include "plugins/modexp/montgomery_cm.h"
#include "plugins/modexp/morita_yang.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

template <typename Digit, typename Hook>
auto method_kernel(MethodId id, bool horner) -> void (*)(const Power<Digit>&, Hook) {
  switch (id) {
    case MethodId::Classical:
      return exponentiate<Classical>;
    case MethodId::MoritaYang:
      return exponentiate<MoritaYang>;
    case MethodId::Montgomery:
      return exponentiate<Montgomery>;
    case MethodId::MontgomeryCm:
      return exponentiate<MontgomeryCm>;
    case MethodId::Dr:
      return horner ? &exponentiate<DiminishedRadix, Digit, Hook>
                    : &exponentiate<DiminishedRadixFigure4, Digit, Hook>;
    case MethodId::DrCm:
      return horner ? &exponentiate<DiminishedRadixCmHorner, Digit, Hook>
                    : &exponentiate<DiminishedRadixCm, Digit, Hook>;
    case MethodId::Barrett:
      return exponentiate<Barrett>;
  }
  throw std::logic_error("unknown method");
}

// Calls `use` with a digit of that width.
template <typename Use>
auto with_digit(size_t digit_bits, Use use) {
  switch (digit_bits) {
    case 8:
      return use(uint8_t{});
    case 16:
      return use(uint16_t{});
    case 32:
      return use(uint32_t{});
    case 64:
      return use(uint64_t{});
    default:
      throw std::invalid_argument("a digit has 8, 16, 32 or 64 bits");
  }
}

// More than any of the methods reserves.
inline size_t scratch_bound(size_t digits) {
  return 4 * (digits + 3);
}

}  // namespace mulbench::modexp
