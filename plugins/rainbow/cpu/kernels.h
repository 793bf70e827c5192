// The code that is timed on the host.
#pragma once

#include "plugins/rainbow/kernels/platform.h"

namespace mulbench::rainbow {

// Writes or judges the signature of a message's digest. It may read 32 bytes past the last piece.
using Kernel = bool (*)(kernels::Index index, const uint8_t* digest, uint8_t* signature);

using IcShape = kernels::Shape<40, 24>;
using SmallShape = kernels::Shape<12, 8>;

// `tuned`, compiled once for each instruction set.
Kernel avx2_kernel(bool signs, bool small);
Kernel portable_kernel(bool signs, bool small);

}  // namespace mulbench::rainbow
