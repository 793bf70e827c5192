// digit_lanes.h on AVX-512 with DQ, IFMA and VBMI, for a file that is compiled for those as a whole. Such a
// file must use no inline function that other files share and that may be left as a call.
#pragma once

#include <immintrin.h>

#include "engine/cpu/digit_lanes.h"

namespace mulbench::cpu {

struct IfmaDigits {
  [[gnu::always_inline]] static __m512i raw(Words8 vector) { return reinterpret_cast<__m512i>(vector); }
  [[gnu::always_inline]] static Words8 words(__m512i vector) { return reinterpret_cast<Words8>(vector); }

  template <bool High>
  [[gnu::always_inline]] static Words8 add_half(Words8 sum, Words8 x, Words8 y, size_t first = 0) {
    if (first == 0) {
      return words(High ? _mm512_madd52hi_epu64(raw(sum), raw(x), raw(y))
                        : _mm512_madd52lo_epu64(raw(sum), raw(x), raw(y)));
    }
    const auto lanes = static_cast<__mmask8>(0xffU << first);
    return words(High ? _mm512_mask_madd52hi_epu64(raw(sum), lanes, raw(x), raw(y))
                      : _mm512_mask_madd52lo_epu64(raw(sum), lanes, raw(x), raw(y)));
  }

  [[gnu::always_inline]] static Words8 pick_bytes(Words8 from, Bytes64 indices) {
    // GCC 12 warns falsely inside the form that takes no mask.
    return words(_mm512_maskz_permutexvar_epi8(~__mmask64{0}, reinterpret_cast<__m512i>(indices), raw(from)));
  }

  [[gnu::always_inline]] static Words8 load_first(const char* from, size_t bytes) {
    return words(_mm512_maskz_loadu_epi32(_bzhi_u32(~0U, bytes / 4), from));
  }
  [[gnu::always_inline]] static void store_first(char* to, Words8 vector, size_t bytes) {
    _mm512_mask_storeu_epi32(to, _bzhi_u32(~0U, bytes / 4), raw(vector));
  }

  [[gnu::always_inline]] static bool has_any(Words8 vector, uint64_t bits) {
    return _mm512_test_epi64_mask(raw(vector), raw(Words8{} + bits)) != 0;
  }

  [[gnu::always_inline]] static Words8 settled(Words8 vector) {
    asm("" : "+v"(vector));
    return vector;
  }
  [[gnu::always_inline]] static Words8 lowest_carry(Words8 vector) {
    return words(_mm512_maskz_srli_epi64(1, raw(vector), kDigitBits));
  }
  template <int kFirst>
  [[gnu::always_inline]] static Words8 lanes_from(Words8 lower, Words8 upper) {
    return words(_mm512_maskz_alignr_epi64(0xff, raw(upper), raw(lower), kFirst));
  }
  [[gnu::always_inline]] static Words8 swap_pairs(Words8 vector, unsigned count) {
    return words(_mm512_maskz_shuffle_epi32(static_cast<__mmask16>((1U << 2 * count) - 1), raw(vector),
                                            _MM_PERM_BADC));
  }
  [[gnu::always_inline]] static Words8 subtract_from(Words8 x, Words8 y, unsigned lanes) {
    return words(_mm512_mask_sub_epi64(raw(y), static_cast<__mmask8>(lanes), raw(x), raw(y)));
  }
  [[gnu::always_inline]] static Words8 multiply_words(Words8 x, Words8 y) { return x * settled(y); }
  [[gnu::always_inline]] static Words8 pick_lanes(Words8 from, Words8 indices) {
    return words(_mm512_maskz_permutexvar_epi64(0xff, raw(indices), raw(from)));
  }
  [[gnu::always_inline]] static Words8 take_if_equal(Words8 usual, Words8 other, Words8 x, Words8 y) {
    __m512i loaded = raw(other);
    asm("" : "+v"(loaded));  // a load under a mask might leave a cache line alone
    return words(_mm512_mask_mov_epi64(raw(usual), _mm512_cmpeq_epu64_mask(raw(x), raw(y)), loaded));
  }
  [[gnu::always_inline]] static unsigned lanes_above(Words8 vector, uint64_t limit) {
    return _mm512_cmpgt_epu64_mask(raw(vector), raw(Words8{} + limit));
  }
  [[gnu::always_inline]] static Words8 increment(Words8 vector, unsigned lanes) {
    return words(
        _mm512_mask_add_epi64(raw(vector), static_cast<__mmask8>(lanes), raw(vector), raw(Words8{} + 1)));
  }
};

}  // namespace mulbench::cpu
