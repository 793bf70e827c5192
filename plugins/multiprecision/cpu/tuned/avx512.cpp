// The vector code on AVX-512 with IFMA and VBMI.
// The whole file is compiled for those instructions, so it must use no inline function that other files share
// and that may be left as a call.
#include "plugins/multiprecision/cpu/tuned/kernels.h"

#ifdef MULBENCH_X86_KERNELS

#include <immintrin.h>

#include "plugins/multiprecision/cpu/tuned/digit_product.h"
#include "plugins/multiprecision/cpu/tuned/transform.h"

namespace mulbench::multiprecision {
namespace {

struct Avx512Doubles {
  using Vector = Doubles8;
  using Bits = Words8;

  static Vector fma(Vector x, Vector y, Vector z) { return _mm512_fmadd_pd(x, y, z); }
};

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

  [[gnu::always_inline]] static bool has_any(Words8 vector, Word bits) {
    return _mm512_test_epi64_mask(raw(vector), raw(Words8{} + bits)) != 0;
  }
};

}  // namespace

void avx512_transform(Word* r, const Word* a, const Word* b, const TransformPlan& plan,
                      const cpu::Crew& crew) {
  TransformProduct<Avx512Doubles>::multiply(r, a, b, plan, crew);
}

BaseCase ifma_base_case(size_t n, bool square) {
  return digit_product_for<IfmaDigits>(n, square);
}

}  // namespace mulbench::multiprecision

#endif
