#include "engine/gpu/system.h"
#include "engine/process/tool_windows.h"

namespace mulbench::gpu {

const char* cuda_driver_file() {
  return "nvcuda.dll";
}

const char* opencl_runtime_file() {
  return "OpenCL.dll";
}

OpenedLibrary open_library(const char* file) {
  // Drivers are in the system's folder. The current folder, which may hold anything, is not searched.
  if (const HMODULE handle = LoadLibraryExA(file, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)) {
    return {handle};
  }
  const int cause = static_cast<int>(GetLastError());
  return {.problem =
              cause == ERROR_MOD_NOT_FOUND ? "" : file + (": " + std::system_category().message(cause))};
}

void* find_in_library(void* handle, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle), name));
}

}  // namespace mulbench::gpu
