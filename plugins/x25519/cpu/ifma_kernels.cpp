#include "plugins/x25519/cpu/kernel_loops.h"

#ifdef MULBENCH_X86_KERNELS

#include "plugins/x25519/cpu/lane_ladders.h"

namespace mulbench::x25519 {

// A lone product has nothing for the other lanes, so it stays on mulx.
Kernels ifma_kernels() {
  return {"ifma", scalar_multiply_singly<ifma_ladder>, mulx_kernels().field_multiply};
}

Kernels ifma_batch_kernels() {
  return {"ifma", scalar_multiply_in_groups<8, ifma_ladders>, field_multiply_in_groups<8, ifma_products>, 8};
}

}  // namespace mulbench::x25519

#endif
