// The vector code on AVX2 with FMA.
// The whole file is compiled for those instructions, so it must use no inline function that other files share
// and that may be left as a call.
#include "plugins/multiprecision/cpu/tuned/kernels.h"

#ifdef MULBENCH_X86_KERNELS

#include <immintrin.h>

#include "plugins/multiprecision/cpu/tuned/transform.h"

namespace mulbench::multiprecision {
namespace {

struct Avx2Doubles {
  using Vector = Doubles4;
  using Bits = Words4;

  static Vector fma(Vector x, Vector y, Vector z) { return _mm256_fmadd_pd(x, y, z); }
};

}  // namespace

void avx2_transform(Word* r, const Word* a, const Word* b, const TransformPlan& plan, const cpu::Crew& crew) {
  TransformProduct<Avx2Doubles>::multiply(r, a, b, plan, crew);
}

}  // namespace mulbench::multiprecision

#endif
