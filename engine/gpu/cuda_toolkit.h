// What needs the CUDA Toolkit on the machine that runs the kernels. Each throws Unavailable if there is none.
#pragma once

#include <filesystem>

#include "engine/gpu/cuda_image.h"
#include "engine/user_code.h"

namespace mulbench::gpu {

// NVIDIA's library for launching kernels from a kernel. It is never part of our packages.
std::filesystem::path device_runtime_library();

// A kernel that the build did not compile. It has machine code for the measured architecture and for
// `architecture`, if that is not 0. Our own are kept in the cache.
class CompiledCuda {
 public:
  // `macros` are NAME or NAME=VALUE, with a space between them. A user's code is put before the source, and
  // then BuildFailure has the compiler's messages.
  CompiledCuda(std::string_view source, std::string macros, int architecture, const UserCode* code = nullptr);
  CompiledCuda(const CompiledCuda&) = delete;
  CompiledCuda& operator=(const CompiledCuda&) = delete;

  [[nodiscard]] CudaImage image() const;

 private:
  std::string macros_;
  std::string version_;
  int oldest_ = 0;
  bool is_measured_ = false;
  std::string fat_binary_;
  std::string report_;
};

}  // namespace mulbench::gpu
