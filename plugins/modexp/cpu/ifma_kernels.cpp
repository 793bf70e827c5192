#include "plugins/modexp/cpu/digit_kernels.h"

#ifdef MULBENCH_X86_KERNELS

#include "engine/cpu/ifma_lanes.h"
#include "plugins/modexp/cpu/digit_kernel_table.h"

namespace mulbench::modexp {

constinit const DigitKernels kIfmaKernels = digit_kernels<cpu::IfmaDigits>();

}  // namespace mulbench::modexp

#endif
