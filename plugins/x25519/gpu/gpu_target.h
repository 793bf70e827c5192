// The `cuda` and `opencl` targets. A point may leave out device, block_size, layout, unroll, inline, swap and
// padding, which then take their defaults.
#pragma once

#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

// Throws plugin::Skip with the reason and the remedy. So does run(), for a batch that the device cannot hold.
std::unique_ptr<Implementation> open_gpu(const Point& point);

// What nvcc made of the point's kernel for sm_90. These need no GPU or driver, and give nothing where the
// build had no toolkit or left out the point's combination of axes.
std::vector<Reading> compiled_metrics(const Point& point);
Facts compiled_environment(const Point& point);
void keep_compiled(const Point& point, const std::filesystem::path& directory);

}  // namespace mulbench::x25519
