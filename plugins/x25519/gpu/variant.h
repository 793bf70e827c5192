// The part of a point that decides which code is compiled.
#pragma once

#include <optional>

#include "engine/gpu/cuda_image.h"
#include "engine/point.h"

namespace mulbench::x25519 {

struct Variant {
  // Throws plugin::Skip for a strategy that has no kernel.
  explicit Variant(const Point& point);

  [[nodiscard]] bool has(std::string_view macro) const;
  [[nodiscard]] bool is_ladder() const { return kernel == "scalar_multiply"; }
  // The macros as a compiler's options.
  [[nodiscard]] std::string definitions() const;
  // Empty if the build has no such fat binary.
  [[nodiscard]] std::optional<gpu::CudaImage> cuda_image() const;

  std::string kernel;
  std::vector<std::string> macros;  // as kernels/strategy.cuh lists them
  int64_t lanes = 1;
  int64_t workspace_bytes = 0;  // of shared memory, for each team
  int64_t scratch_bytes = 0;    // of device memory, for each operation
};

// Both come from the build.
std::string_view opencl_source();
std::vector<gpu::CudaImage> cuda_images();

}  // namespace mulbench::x25519
