// The cost of a layout as the paper counts it in Figure 4.
#pragma once

#include "plugins/rainbow/variant.h"

namespace mulbench::rainbow {

// The public map's multiply-adds on vectors of n bytes, and the n - 1 additions that sum each such vector.
int64_t count_vector_operations(const Variant& variant);

}  // namespace mulbench::rainbow
