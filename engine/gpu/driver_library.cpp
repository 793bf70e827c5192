#include "engine/gpu/driver_library.h"

#include <fmt/format.h>

#include "engine/gpu/system.h"

namespace mulbench::gpu {

DriverLibrary::DriverLibrary(const char* file, std::string what, std::string remedy)
    : what_(std::move(what)), remedy_(std::move(remedy)) {
  const OpenedLibrary library = open_library(file);
  handle_ = library.handle;
  if (handle_ == nullptr) {
    throw Unavailable(fmt::format("no {} was found ({}); {}", what_,
                                  library.problem.empty() ? file : library.problem, remedy_));
  }
}

void* DriverLibrary::address_of(const char* name) const {
  void* const address = find_in_library(handle_, name);
  if (address == nullptr) {
    throw Unavailable(fmt::format("the {} is too old to have {}; {}", what_, name, remedy_));
  }
  return address;
}

void require_device(std::string_view kind, int64_t index, const std::vector<std::string>& names) {
  if (index >= 0 && index < std::ssize(names)) {
    return;
  }
  std::string choices;
  for (size_t i = 0; i < names.size(); ++i) {
    choices += fmt::format("{}device={} ({})", i == 0 ? "" : " or ", i, names[i]);
  }
  throw Unavailable(fmt::format("there is no {} device {}; use {}", kind, index, choices));
}

void throw_out_of_memory(std::string_view device_name) {
  throw Unavailable(fmt::format(
      "{} is out of memory; use a smaller batch, or close other programs that use it", device_name));
}

}  // namespace mulbench::gpu
