// `tuned` with AVX-512 IFMA, which multiplies eight pairs of 52-bit digits at once and adds the low or the
// high halves into 64-bit lanes. The spare bits let carries wait until the end of a product.
//
// A product is a chain of Montgomery steps, so it is as fast as one step's latency. We work modulo M = k N
// with M = -1 (mod 2^104), which is Orup's way to simplify the quotient. The multiplier that clears the
// lowest digit is then that digit itself, which never leaves the vector unit, and its row is not needed until
// the step after the next. With R > 4M, operands below 2M give a product below 2M, and nothing is subtracted.
#include "plugins/modexp/cpu/tuned.h"

#ifdef MULBENCH_X86_KERNELS

#include <array>

#include <immintrin.h>

#include "plugins/modexp/cpu/sliding_window.h"
#include "plugins/modexp/long_division.h"

namespace mulbench::modexp {
namespace {

constexpr size_t kBits = 52;
constexpr uint64_t kMask = (uint64_t{1} << kBits) - 1;
constexpr size_t kLanes = 8;
constexpr __mmask8 kAll = 0xff;  // GCC 12 warns falsely inside the intrinsics that take no mask

struct IfmaField {
  using Kernel = void (*)(uint64_t* out, const uint64_t* a, const uint64_t* b, const IfmaField& field);

  Kernel kernel;
  size_t digits;            // of 52 bits
  const uint64_t* modulus;  // M + 1, whose lowest two digits are zero, and then that over 2^52 and over 2^104

  [[nodiscard]] size_t size() const { return (digits + kLanes - 1) / kLanes * kLanes; }
  void multiply(uint64_t* out, const uint64_t* a, const uint64_t* b) const { kernel(out, a, b, *this); }
  void square(uint64_t* out, const uint64_t* a) const { kernel(out, a, a, *this); }
};

// A lane takes four halves a step for at most 81 steps, and so stays below 2^61.
template <size_t kVectors>
[[gnu::target("avx512f,avx512ifma")]] void multiply(uint64_t* out, const uint64_t* a, const uint64_t* b,
                                                    const IfmaField& field) {
  const auto* const factor = reinterpret_cast<const __m512i*>(a);
  const auto* const modulus = reinterpret_cast<const __m512i*>(field.modulus);
  const __m512i* const one_down = modulus + kVectors;
  const __m512i* const two_down = one_down + kVectors;
  const __m512i zero = _mm512_setzero_si512();
  __m512i sum[kVectors + 1];
  __m512i digit = _mm512_set1_epi64(static_cast<int64_t>(b[0]));
#pragma GCC unroll 11
  for (size_t v = 0; v < kVectors; ++v) {
    sum[v] = _mm512_madd52lo_epu64(zero, factor[v], digit);
  }
  sum[kVectors] = zero;

  // Drop the lowest digit, and add the high halves of a b_i, the low halves of a b_(i+1), and the row of the
  // digit q that the step before dropped.
  __m512i q = zero;
  for (size_t i = 1; i <= field.digits; ++i) {
    const __m512i next = i < field.digits ? _mm512_set1_epi64(static_cast<int64_t>(b[i])) : zero;
    const __m512i dropped = _mm512_maskz_permutexvar_epi64(kAll, zero, sum[0]);
    const __m512i carry = _mm512_maskz_srli_epi64(kAll, sum[0], kBits);
#pragma GCC unroll 11
    for (size_t v = 0; v < kVectors; ++v) {
      __m512i rows = _mm512_madd52lo_epu64(_mm512_madd52hi_epu64(zero, factor[v], digit), factor[v], next);
      rows = _mm512_madd52lo_epu64(rows, two_down[v], q);
      if (v == 0) {  // the next q waits for this one, so its halves are multiplied side by side
        rows = _mm512_add_epi64(rows, _mm512_madd52hi_epu64(zero, one_down[v], q));
        rows = _mm512_mask_add_epi64(rows, 1, rows, carry);
      } else {
        rows = _mm512_madd52hi_epu64(rows, one_down[v], q);
      }
      sum[v] = _mm512_add_epi64(rows, _mm512_maskz_alignr_epi64(kAll, sum[v + 1], sum[v], 1));
    }
    digit = next;
    q = dropped;
  }
#pragma GCC unroll 11
  for (size_t v = 0; v < kVectors; ++v) {
    sum[v] = _mm512_add_epi64(_mm512_madd52lo_epu64(sum[v], one_down[v], q),
                              _mm512_madd52hi_epu64(zero, modulus[v], q));
    MULBENCH_BOUND(_mm512_cmpge_epu64_mask(sum[v], _mm512_set1_epi64(int64_t{1} << 61)) == 0);
  }

  // A carry moves one lane a round. A second round is rare, unless the digits are all ones.
  const __m512i mask = _mm512_set1_epi64(kMask);
  __m512i all;
  do {
    __m512i from_below = zero;
    all = zero;
#pragma GCC unroll 11
    for (size_t v = 0; v < kVectors; ++v) {
      const __m512i carries = _mm512_maskz_srli_epi64(kAll, sum[v], kBits);
      sum[v] = _mm512_add_epi64(_mm512_and_si512(sum[v], mask),
                                _mm512_maskz_alignr_epi64(kAll, carries, from_below, kLanes - 1));
      from_below = carries;
      all = _mm512_or_si512(all, sum[v]);
      _mm512_store_si512(out + kLanes * v, sum[v]);
    }
  } while (_mm512_cmpgt_epu64_mask(all, mask) != 0);
}

constexpr std::array kKernels{multiply<1>, multiply<2>, multiply<3>, multiply<4>,  multiply<5>, multiply<6>,
                              multiply<7>, multiply<8>, multiply<9>, multiply<10>, multiply<11>};

// From digits of one width to another. What the input lacks is zero.
template <size_t kToBits, size_t kFromBits>
void repack(uint64_t* to, size_t to_digits, const uint64_t* from, size_t from_digits) {
  Wide<uint64_t> pending = 0;
  size_t bits = 0;
  for (size_t j = 0, taken = 0; j < to_digits; ++j, bits -= kToBits, pending >>= kToBits) {
    for (; bits < kToBits; bits += kFromBits) {
      pending |= Wide<uint64_t>{taken < from_digits ? from[taken++] : 0} << bits;
    }
    to[j] = static_cast<uint64_t>(pending) & ~uint64_t{0} >> (64 - kToBits);
  }
}

// X = A m, on n+1 digits
void set_to_row(uint64_t* x, const uint64_t* a, size_t n, uint64_t m) {
  clear(x, n);
  x[n] = add_row(x, a, n, m, NoHook{});
}

}  // namespace

void ifma_power(const Power<uint64_t>& power) {
  const size_t n = power.digits;
  if (power.exponent_bits == 0) {
    set_to_one(power.result, n);
    return;
  }
  const size_t modulus_bits = 64 * n - std::countl_zero(power.modulus[n - 1]);
  const size_t digits = (modulus_bits + 2 * kBits + 2 + kBits - 1) / kBits;
  const size_t vectors = (digits + kLanes - 1) / kLanes;
  const size_t size = vectors * kLanes;
  uint64_t* const modulus = power.scratch;
  uint64_t* const x = modulus + 3 * size;
  uint64_t* const table = x + size;
  uint64_t* const wide = table;  // n+3 digits of 64 bits, before and after the table's time
  const IfmaField field{kKernels.at(vectors - 1), digits, modulus};

  const Wide<uint64_t> k = minus_inverse_of(power.modulus) % (Wide<uint64_t>{1} << 2 * kBits);
  set_to_row(wide, power.modulus, n, static_cast<uint64_t>(k));
  wide[n + 1] = add_row(wide + 1, power.modulus, n, high_of<uint64_t>(k), NoHook{});
  add_digit(wide, n + 2, uint64_t{1});
  repack<kBits, 64>(modulus, size, wide, n + 2);
  copy(modulus + size, modulus + 1, size - 1);
  modulus[2 * size - 1] = 0;
  copy(modulus + 2 * size, modulus + size + 1, size - 1);
  modulus[3 * size - 1] = 0;

  // A R mod N, with R = 2^(52 digits)
  const LongDivision<uint64_t, NoHook> division(power.modulus, n, {});
  set_to_row(wide, power.base, n, uint64_t{1} << kBits * digits % 64);
  division.bring_down(wide + 1, wide[0]);
  for (size_t i = 0; i < kBits * digits / 64; ++i) {
    division.bring_down(wide + 1, 0);
  }
  repack<kBits, 64>(x, size, wide + 1, n);

  raise(field, x, table, power.exponent, power.exponent_bits);

  set_to_one(table, size);
  field.multiply(x, x, table);  // at most M
  repack<64, kBits>(wide, n + 2, x, size);
  division.bring_down(wide + 2, wide[1]);
  division.bring_down(wide + 2, wide[0]);
  copy(power.result, wide + 2, n);
}

}  // namespace mulbench::modexp

#endif
