// The vector code on AVX-512 with IFMA and VBMI.
#include "plugins/multiprecision/cpu/tuned/kernels.h"

#ifdef MULBENCH_X86_KERNELS

#include <immintrin.h>

#include "engine/cpu/ifma_lanes.h"
#include "plugins/multiprecision/cpu/tuned/digit_product.h"
#include "plugins/multiprecision/cpu/tuned/transform.h"

namespace mulbench::multiprecision {
namespace {

struct Avx512Doubles {
  using Vector = Doubles8;
  using Bits = Words8;

  static Vector fma(Vector x, Vector y, Vector z) { return _mm512_fmadd_pd(x, y, z); }
};

}  // namespace

void avx512_transform(Word* r, const Word* a, const Word* b, const TransformPlan& plan,
                      const cpu::Crew& crew) {
  TransformProduct<Avx512Doubles>::multiply(r, a, b, plan, crew);
}

BaseCase ifma_base_case(size_t n, bool square) {
  return digit_product_for<cpu::IfmaDigits>(n, square);
}

}  // namespace mulbench::multiprecision

#endif
