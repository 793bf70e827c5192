// A division step works on an odd f, any g, and a counter delta that starts at 1/2:
//
//   if delta > 0 and g is odd:  (delta, f, g) = (1 - delta, g, (g - f) / 2)
//   otherwise:                  (delta, f, g) = (1 + delta, f, (g + (g mod 2) f) / 2)
//
// From f = p and g = a, 590 steps are known to bring any 256-bit g to 0, and so f to the gcd or its negative.
// The same steps, modulo p, on d = 0 and e = 1 keep f = d a and g = e a; so d ends as 1/a or its negative.
//
// Sixty steps depend on the low sixty bits alone. They run on single words and are collected in a matrix,
// which is then applied to the long numbers.
#include "plugins/x25519/cpu/safegcd.h"

#include "engine/support/bounds.h"

namespace mulbench::x25519 {
namespace {

constexpr int kSteps = 60;  // in a round; also the width of a digit
constexpr int kRounds = 10;
constexpr int kDigits = 5;
constexpr uint64_t kDigitMask = (uint64_t{1} << kSteps) - 1;
constexpr int kTopDigitBits = 255 - (kDigits - 1) * kSteps;  // of a number below 2^255
constexpr uint64_t kInverseOf19 = 0x86bca1af286bca1b;
static_assert(kInverseOf19 * 19 == 1);

// The last digit carries the sign; the others are from 0 to kDigitMask.
using Number = std::array<int64_t, kDigits>;

// A new value is (of_f * f + of_g * g) / 2^60, where |of_f| + |of_g| is at most 2^60.
struct Row {
  int64_t of_f;
  int64_t of_g;
};
struct Matrix {
  Row f;
  Row g;
};

Number number_of(const Words& words) {
  Number number;
  for (int i = 0; i < kDigits; ++i) {
    number[i] = static_cast<int64_t>(bits_of(words, i * kSteps, kSteps));
  }
  return number;
}

// Half a round. Its entries are at most 2^30, so both of a row share one word. `counter` is -(delta + 1/2),
// an integer that is negative just when delta is positive.
[[gnu::always_inline]] inline Matrix thirty_steps(int64_t& counter, int64_t& f, int64_t& g) {
  int64_t row_f = 1;
  int64_t row_g = int64_t{1} << 32;
#pragma GCC unroll 30
  for (int step = 0; step < kSteps / 2; ++step) {
    const auto positive = static_cast<int64_t>(opaque(counter >> 63));
    const auto odd = static_cast<int64_t>(opaque(-(g & 1)));
    const int64_t swap = positive & odd;
    const auto mix = [&](int64_t& first, int64_t& second) {
      const int64_t both = first ^ second;
      second += ((first ^ positive) - positive) & odd;
      first ^= both & swap;
    };
    mix(f, g);
    mix(row_f, row_g);
    counter = (counter ^ swap) - 1;
    // The matrix stays whole by doubling f's row instead of halving g's.
    g >>= 1;
    row_f *= 2;
  }
  const auto unpacked = [](int64_t row) {
    const auto low = static_cast<int32_t>(row);
    return Row{low, (row - low) >> 32};
  };
  return {unpacked(row_f), unpacked(row_g)};
}

Matrix division_steps(int64_t& counter, int64_t f, int64_t g) {
  const Matrix first = thirty_steps(counter, f, g);
  const Matrix second = thirty_steps(counter, f, g);
  const auto after_first = [&](const Row& row) {
    return Row{row.of_f * first.f.of_f + row.of_g * first.g.of_f,
               row.of_f * first.f.of_g + row.of_g * first.g.of_g};
  };
  const Matrix matrix{after_first(second.f), after_first(second.g)};
  MULBENCH_BOUND(std::abs(matrix.f.of_f) + std::abs(matrix.f.of_g) <= int64_t{1} << kSteps);
  MULBENCH_BOUND(std::abs(matrix.g.of_f) + std::abs(matrix.g.of_g) <= int64_t{1} << kSteps);
  return matrix;
}

// (of_f * f + of_g * g + m p) / 2^60, with the m from 0 to 2^60 - 1 that makes the division exact. For the
// true f and g that m is 0. Each round adds at most p to the size of d and e.
[[gnu::always_inline]] inline Number apply(const Row& row, const Number& f, const Number& g) {
  const auto column = [&](int i) { return SignedWide{row.of_f} * f[i] + SignedWide{row.of_g} * g[i]; };
  SignedWide sum = column(0);
  const uint64_t m = (static_cast<uint64_t>(sum) * kInverseOf19) & kDigitMask;
  sum = (sum - SignedWide{m} * 19) >> kSteps;
  Number result;
  for (int i = 1; i < kDigits; ++i) {
    sum += column(i) + (i == kDigits - 1 ? SignedWide{m} << kTopDigitBits : 0);
    result[i - 1] = static_cast<int64_t>(static_cast<uint64_t>(sum) & kDigitMask);
    sum >>= kSteps;
  }
  result.back() = static_cast<int64_t>(sum);
  return result;
}

// sign * d modulo p, for |d| below 16 p and a sign of 1 or -1.
Words signed_residue(int64_t sign, const Number& d) {
  // Adding 32 p makes it positive. What the top digit has above bit 255 is worth 19 each, and is folded
  // first; the 2^255 that is left there absorbs a borrow from below.
  const int64_t top = sign * d.back() + (int64_t{32} << kTopDigitBits);
  const int64_t folded = (top >> kTopDigitBits) - 1;
  int64_t sum = 19 * (folded - 32);
  Words words{};
  for (int i = 0; i + 1 < kDigits; ++i) {
    sum += sign * d[i];
    insert_bits(words, i * kSteps, static_cast<uint64_t>(sum) & kDigitMask);
    sum >>= kSteps;
  }
  insert_bits(words, (kDigits - 1) * kSteps, sum + top - (folded << kTopDigitBits));
  return canonical(words);
}

}  // namespace

Words safegcd_inverse(const Words& a) {
  Number f = number_of(kPrime);
  Number g = number_of(canonical(a));
  Number d{0};
  Number e{1};
  int64_t counter = -1;
  for (int round = 0; round < kRounds; ++round) {
    const Matrix matrix = division_steps(counter, f[0], g[0]);
    const Number next_f = apply(matrix.f, f, g);
    g = apply(matrix.g, f, g);
    f = next_f;
    const Number next_d = apply(matrix.f, d, e);
    e = apply(matrix.g, d, e);
    d = next_d;
  }
  return signed_residue(static_cast<int64_t>(opaque(f.back() >> 63)) | 1, d);
}

}  // namespace mulbench::x25519
