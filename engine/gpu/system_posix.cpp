#include <dlfcn.h>

#include "engine/gpu/system.h"

namespace mulbench::gpu {

const char* cuda_driver_file() {
  return "libcuda.so.1";
}

const char* opencl_runtime_file() {
#ifdef __APPLE__
  return "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#else
  return "libOpenCL.so.1";
#endif
}

OpenedLibrary open_library(const char* file) {
  if (void* handle = dlopen(file, RTLD_NOW | RTLD_LOCAL)) {
    return {handle};
  }
  const std::string reason = dlerror();
  const bool is_absent = reason.starts_with(file) && reason.ends_with("No such file or directory");
  return {.problem = is_absent ? "" : reason};
}

void* find_in_library(void* handle, const char* name) {
  return dlsym(handle, name);
}

}  // namespace mulbench::gpu
