// Every loop over limbs is unrolled, so that its conditions vanish and the ten columns stay in registers.
// The functions are not inlined: a whole ladder step would overflow the cache of decoded instructions.
#ifdef __x86_64__

#include "plugins/x25519/cpu/avx2_field.h"

#include "engine/support/bounds.h"

namespace mulbench::x25519 {
namespace {

using Value = Avx2Field::Value;

// Left to themselves, compilers form all the products first and spill them. The assembly fixes the order,
// and keeps `right` in memory so that the columns fit in the sixteen registers.
[[gnu::target("avx2"), gnu::always_inline]] inline void accumulate(__m256i& column, bool first, __m256i left,
                                                                   const __m256i& right) {
  __m256i product;
  asm volatile("vpmuludq %2, %1, %0" : "=x"(product) : "x"(left), "m"(right));
  if (first) {
    column = product;
  } else {
    asm volatile("vpaddq %1, %0, %0" : "+x"(column) : "x"(product));
  }
}

// Of the low 32 bits of each lane. As an intrinsic, a constant factor would become slower shifts and adds.
[[gnu::target("avx2"), gnu::always_inline]] inline __m256i times(uint32_t factor, const __m256i& limb) {
  __m256i product;
  accumulate(product, true, _mm256_set1_epi64x(factor), limb);
  return product;
}

[[gnu::target("avx2"), gnu::always_inline]] inline void carry_from(Value& a, int i) {
  const __m256i carry = _mm256_srli_epi64(a.limb[i], limb_width(i));
  a.limb[i] &= limb_mask(i);
  if (i + 1 < kLimbs) {
    a.limb[i + 1] += carry;
  } else {
    a.limb[0] += carry + (carry << 1) + (carry << 4);  // 19 times; too wide for the multiplier
  }
}

// Columns below 2^63 become tight limbs. Two chains, from limbs 0 and 5, halve the wait.
[[gnu::target("avx2"), gnu::always_inline]] inline void carry_into(Value& out, Value& columns) {
  for ([[maybe_unused]] const __m256i& column : columns.limb) {
    MULBENCH_BOUND(_mm256_movemask_pd(_mm256_castsi256_pd(column)) == 0);
  }
#pragma GCC unroll 6
  for (int i = 0; i <= 5; ++i) {
    carry_from(columns, i);
    carry_from(columns, (i + 5) % kLimbs);
  }
#pragma GCC unroll 10
  for (int i = 0; i < kLimbs; ++i) {
    out.limb[i] = columns.limb[i];
  }
}

}  // namespace

[[gnu::target("avx2")]] void Avx2Field::load(Value& out, const Integers& integers) {
  __m256i words[4];
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    words[i] = _mm256_setr_epi64x(integers[0][i], integers[1][i], integers[2][i], integers[3][i]);
  }
#pragma GCC unroll 10
  for (int i = 0; i < kLimbs; ++i) {
    const int word = limb_position(i) / 64;
    const int shift = limb_position(i) % 64;
    __m256i bits = _mm256_srli_epi64(words[word], shift);
    if (shift + limb_width(i) > 64) {
      bits |= _mm256_slli_epi64(words[word + 1], 64 - shift);
    }
    out.limb[i] = bits & limb_mask(i);
  }
  out.limb[0] += _mm256_cmpgt_epi64(_mm256_setzero_si256(), words[3]) & 19;  // bit 255
}

[[gnu::target("avx2")]] Avx2Field::Integers Avx2Field::store(const Value& a) {
  // Afterwards no limbs overlap, and only the last may have one bit too many: bit 255.
  Value carried = a;
  carry_from(carried, kLimbs - 1);
#pragma GCC unroll 9
  for (int i = 0; i + 1 < kLimbs; ++i) {
    carry_from(carried, i);
  }
  __m256i words[4] = {};
#pragma GCC unroll 10
  for (int i = 0; i < kLimbs; ++i) {
    const int word = limb_position(i) / 64;
    const int shift = limb_position(i) % 64;
    words[word] |= _mm256_slli_epi64(carried.limb[i], shift);
    if (shift + limb_width(i) > 64) {
      words[word + 1] |= _mm256_srli_epi64(carried.limb[i], 64 - shift);
    }
  }
  Integers integers;
  for (int lane = 0; lane < 4; ++lane) {
    for (int i = 0; i < 4; ++i) {
      integers[lane][i] = words[i][lane];
    }
    integers[lane] = canonical(integers[lane]);
  }
  return integers;
}

[[gnu::target("avx2")]] void Avx2Field::multiply(Value& out, const Value& a, const Value& b) {
  Value b19;
#pragma GCC unroll 9
  for (int j = 1; j < kLimbs; ++j) {
    b19.limb[j] = times(19, b.limb[j]);
  }
  Value columns;
#pragma GCC unroll 10
  for (int i = 0; i < kLimbs; ++i) {
    const __m256i once = a.limb[i];
    const __m256i twice = once + once;
#pragma GCC unroll 10
    for (int j = 0; j < kLimbs; ++j) {
      accumulate(columns.limb[(i + j) % kLimbs], i == 0, i % 2 == 1 && j % 2 == 1 ? twice : once,
                 i + j < kLimbs ? b.limb[j] : b19.limb[j]);
    }
  }
  carry_into(out, columns);
}

// 55 products instead of 100: one of two different limbs stands for its mirror image too.
[[gnu::target("avx2")]] void Avx2Field::square(Value& out, const Value& a) {
  Value a19;
#pragma GCC unroll 5
  for (int j = kLimbs / 2; j < kLimbs; ++j) {
    a19.limb[j] = times(19, a.limb[j]);
  }
  Value columns;
#pragma GCC unroll 10
  for (int i = 0; i < kLimbs; ++i) {
    const __m256i once = a.limb[i];
    const __m256i twice = once + once;
    const __m256i doubled[] = {once, twice, twice + twice};
#pragma GCC unroll 10
    for (int j = 0; j < kLimbs; ++j) {
      if (j >= i) {
        const int doublings = (i != j ? 1 : 0) + (i % 2 == 1 && j % 2 == 1 ? 1 : 0);
        accumulate(columns.limb[(i + j) % kLimbs], i == 0, doubled[doublings],
                   i + j < kLimbs ? a.limb[j] : a19.limb[j]);
      }
    }
  }
  carry_into(out, columns);
}

[[gnu::target("avx2")]] void Avx2Field::multiply_small_add(Value& out, const Value& a, uint32_t factor,
                                                           const Value& b) {
  Value columns;
#pragma GCC unroll 10
  for (int i = 0; i < kLimbs; ++i) {
    columns.limb[i] = times(factor, a.limb[i]) + b.limb[i];
  }
  carry_into(out, columns);
}

}  // namespace mulbench::x25519

#endif
