#include "plugins/rainbow/cpu/portable_lanes.h"
#include "plugins/rainbow/cpu/vector_kernels.h"

namespace mulbench::rainbow {

Kernel portable_kernel(bool signs, bool small) {
  return small ? vector_kernel<SmallShape, PortableLanes>(signs)
               : vector_kernel<IcShape, PortableLanes>(signs);
}

}  // namespace mulbench::rainbow
