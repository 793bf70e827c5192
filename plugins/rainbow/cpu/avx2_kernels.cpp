#ifdef __x86_64__

#include "plugins/rainbow/cpu/avx2_lanes.h"
#include "plugins/rainbow/cpu/vector_kernels.h"

namespace mulbench::rainbow {

Kernel avx2_kernel(bool signs, bool small) {
  return small ? vector_kernel<SmallShape, Avx2Lanes>(signs) : vector_kernel<IcShape, Avx2Lanes>(signs);
}

}  // namespace mulbench::rainbow

#endif
