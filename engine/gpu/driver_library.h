// What the CUDA and OpenCL back ends share. Both load their driver at run time, so that a plugin still loads
// on a machine that has neither.
#pragma once

#include <functional>
#include <utility>

#include "engine/gpu/device.h"

namespace mulbench::gpu {

// The library is never unloaded: drivers leave threads running.
class DriverLibrary {
 public:
  // This and find() throw Unavailable, with a message that names `what` and ends with `remedy`.
  DriverLibrary(const char* file, std::string what, std::string remedy);

  template <typename Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  [[nodiscard]] void* address_of(const char* name) const;

  void* handle_ = nullptr;
  std::string what_;
  std::string remedy_;
};

// Declares a member for a driver's function, with the name and type that its header gives it, in a struct
// that has a `library`. The second macro lets cuda.h rename the function to its current version first.
#define MULBENCH_DRIVER_FUNCTION(name) MULBENCH_DRIVER_SYMBOL(name)
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name being declared
#define MULBENCH_DRIVER_SYMBOL(name) decltype(::name)* name = library.find<decltype(::name)>(#name)

// Owns a driver's handle. A failure to release it is ignored, since a destructor can tell nobody.
template <typename Handle>
class Owned {
 public:
  Owned(Handle handle, std::function<void(Handle)> release) : handle_(handle), release_(std::move(release)) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { release_(handle_); }

  [[nodiscard]] Handle get() const { return handle_; }

 private:
  Handle handle_;
  std::function<void(Handle)> release_;
};

// Throws Unavailable, with the devices that there are, unless `index` is one of them.
void require_device(std::string_view kind, int64_t index, const std::vector<std::string>& names);

[[noreturn]] void throw_out_of_memory(std::string_view device_name);

}  // namespace mulbench::gpu
