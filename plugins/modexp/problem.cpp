#include "plugins/modexp/problem.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include <fmt/core.h>

#include "plugins/modexp/rows.h"

namespace mulbench::modexp {
namespace {

// X = 2X + bit
void shift_in(Bytes& integer, unsigned bit) {
  for (uint8_t& byte : integer) {
    bit |= byte << 1U;
    byte = static_cast<uint8_t>(bit);
    bit >>= 8U;
  }
}

// A bit at a time: it is never timed.
Bytes remainder_of(Bytes dividend, Bytes divisor) {
  divisor = trimmed(divisor);
  if (bit_length(dividend) < bit_length(divisor)) {
    return trimmed(dividend);
  }
  Bytes remainder(divisor.size() + 1);
  for (size_t bit = bit_length(dividend); bit-- > 0;) {
    shift_in(remainder, dividend[bit / 8] >> bit % 8 & 1U);
    subtract_until_below(remainder.data(), divisor.data(), divisor.size(), NoHook{});
  }
  return trimmed(remainder);
}

// b^n - N
Bytes complement_of(const Bytes& modulus) {
  Bytes complement(modulus.size());
  subtract(complement.data(), modulus.data(), modulus.size());
  return complement;
}

void require_diminished(const Bytes& modulus, const Layout& layout) {
  const size_t top_bits = layout.delta * layout.digit_bits;
  const size_t bits = 8 * modulus.size();
  if (bits <= top_bits || bit_length(complement_of(modulus)) > bits - top_bits) {
    throw std::invalid_argument(fmt::format(
        "the modulus has the wrong shape for a diminished radix, which needs whole {0}-bit digits: "
        "the top {1} (delta) all ones, and those below not all zero",
        layout.digit_bits, layout.delta));
  }
}

// The modulus in whole digits, or a multiple that meets the kernel's needs.
Bytes working_modulus(Bytes modulus, const Layout& layout) {
  const size_t digit_bytes = layout.digit_bits / 8;
  const bool is_one = bit_length(modulus) == 1;
  modulus.resize((bit_length(modulus) + layout.digit_bits - 1) / layout.digit_bits * digit_bytes);
  if (layout.form == Form::Diminished) {
    if (is_one) {
      modulus.assign((layout.delta + 1) * digit_bytes, 0xff);
    }
    require_diminished(modulus, layout);
    return modulus;
  }
  if (layout.form == Form::Odd && !is_odd(modulus)) {
    throw std::invalid_argument("the modulus is even, and Montgomery's method needs an odd one");
  }
  if (modulus.size() == digit_bytes) {  // N (b + 1)
    modulus.resize(2 * digit_bytes);
    copy(modulus.data() + digit_bytes, modulus.data(), digit_bytes);
  }
  while (layout.form == Form::Normalised && modulus.back() < 0x80) {
    shift_in(modulus, 0);
  }
  return modulus;
}

}  // namespace

size_t bit_length(const Bytes& integer) {
  const Bytes significant = trimmed(integer);
  return significant.empty() ? 0 : 8 * significant.size() - std::countl_zero(significant.back());
}

bool is_odd(const Bytes& integer) {
  return !integer.empty() && integer.front() % 2 == 1;
}

Bytes trimmed(Bytes integer) {
  while (!integer.empty() && integer.back() == 0) {
    integer.pop_back();
  }
  return integer;
}

Bytes Operands::answer_from(const Bytes& result) const {
  return divisor.empty() ? trimmed(result) : remainder_of(result, divisor);
}

void require_solvable(const Problem& problem) {
  const auto require_at_most = [](const char* name, const Bytes& integer, size_t limit) {
    if (const size_t bits = bit_length(integer); bits > limit) {
      throw std::invalid_argument(fmt::format("the {} has {} bits, and the limit is {}", name, bits, limit));
    }
  };
  if (bit_length(problem.modulus) == 0) {
    throw std::invalid_argument("the modulus is zero, and nothing has a remainder modulo zero");
  }
  require_at_most("modulus", problem.modulus, kMaxBits);
  require_at_most("base", problem.base, kMaxOperandBits);
  require_at_most("exponent", problem.exponent, kMaxOperandBits);
}

Operands operands_for(const Problem& problem, const Layout& layout) {
  require_solvable(problem);
  const Bytes modulus = working_modulus(problem.modulus, layout);
  Operands operands{.base = remainder_of(problem.base, problem.modulus),
                    .exponent = trimmed(problem.exponent),
                    .modulus = layout.form == Form::Diminished ? complement_of(modulus) : modulus,
                    .digits = 8 * modulus.size() / layout.digit_bits,
                    .exponent_bits = bit_length(problem.exponent),
                    .delta = layout.delta};
  operands.base.resize(modulus.size());
  if (trimmed(modulus) != trimmed(problem.modulus)) {
    operands.divisor = problem.modulus;
  }
  return operands;
}

}  // namespace mulbench::modexp
