// All that the GPU back ends need from the operating system.
#pragma once

#include <string>

namespace mulbench::gpu {

const char* cuda_driver_file();
const char* opencl_runtime_file();

struct OpenedLibrary {
  void* handle = nullptr;
  std::string problem = {};  // the loader's reason, unless it is only that there is no such file
};
OpenedLibrary open_library(const char* file);

// Null if the library has no such function.
void* find_in_library(void* handle, const char* name);

}  // namespace mulbench::gpu
