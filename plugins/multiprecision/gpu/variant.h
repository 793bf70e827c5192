// The part of a point that decides which code is compiled.
#pragma once

#include "engine/gpu/batch_kernel.h"
#include "engine/user_code.h"
#include "plugins/multiprecision/inputs.h"

namespace mulbench::multiprecision {

inline constexpr const char* kGpuKernel = "product";
inline constexpr int kLeastGpuBits = 128;
inline constexpr int kMostGpuBits = 8192;

struct Variant {
  // Throws plugin::Skip for a point that has no kernel.
  Variant(const Point& point, const UserCode* code);

  // Empty if the build did not compile it.
  [[nodiscard]] std::optional<gpu::CudaImage> built_image() const;
  // The image's static metrics, with `sass_per_product` where the kernel's loops are those of its source.
  [[nodiscard]] std::vector<Reading> readings_of(const gpu::CudaImage& image) const;
  [[nodiscard]] gpu::TeamShape team_shape(bool on_cuda) const;

  Shape shape;
  int words = 0;
  int lanes = 1;
  bool has_rolled_loops = false;  // or may have, as a user's function
  std::string macros;             // as kernels/product.cu lists them
};

// Both come from the build. The source is CUDA as well.
std::string_view opencl_source();
std::vector<gpu::CudaImage> cuda_images();

}  // namespace mulbench::multiprecision
