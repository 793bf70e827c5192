#include "plugins/multiprecision/cpu/tuned/kernels.h"
#include "plugins/multiprecision/cpu/tuned/transform.h"

namespace mulbench::multiprecision {

void portable_transform(Word* r, const Word* a, const Word* b, const TransformPlan& plan,
                        const cpu::Crew& crew) {
  TransformProduct<PortableDoubles<Doubles4, Words4>>::multiply(r, a, b, plan, crew);
}

}  // namespace mulbench::multiprecision
