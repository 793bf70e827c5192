// An exponentiation as the user states it, and as a kernel takes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace mulbench::modexp {

using Bytes = std::vector<uint8_t>;  // an integer, lowest byte first

inline constexpr size_t kMaxBits = 4096;          // of a modulus
inline constexpr size_t kMaxOperandBits = 16384;  // of a base or an exponent

struct Problem {
  Bytes base;
  Bytes exponent;
  Bytes modulus;
};

// What a kernel needs of the modulus.
enum class Form : uint8_t { Normalised, Odd, Diminished };

struct Layout {
  Form form = Form::Normalised;
  size_t digit_bits = 8;
  size_t delta = 0;  // for Form::Diminished
};

// The fields of a Power (power.h). The kernel may get a multiple of the modulus: one with two digits, or with
// the top bit set. The base and the modulus are padded to whole digits.
struct Operands {
  Bytes base;
  Bytes exponent;
  Bytes modulus;
  size_t digits = 0;
  size_t exponent_bits = 0;
  size_t delta = 0;
  Bytes divisor = {};  // the real modulus, if the kernel has a multiple of it

  // The problem's answer, from the kernel's.
  [[nodiscard]] Bytes answer_from(const Bytes& result) const;
};

// Both throw std::invalid_argument with the reason.
void require_solvable(const Problem& problem);
Operands operands_for(const Problem& problem, const Layout& layout);

size_t bit_length(const Bytes& integer);
bool is_odd(const Bytes& integer);
// Without high zero bytes.
Bytes trimmed(Bytes integer);

}  // namespace mulbench::modexp
