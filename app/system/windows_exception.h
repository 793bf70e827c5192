#pragma once

#include <cstdint>
#include <string>

#include <fmt/core.h>

namespace mulbench {

// Every system needs this, since a launcher may reach a Windows machine.
inline std::string describe_windows_exception(int exit_code) {
  const auto code = static_cast<uint32_t>(exit_code);
  const char* name = code == 0xc0000005   ? " (access violation)"
                     : code == 0xc000001d ? " (illegal instruction)"
                     : code == 0xc0000094 ? " (division by zero)"
                     : code == 0xc00000fd ? " (stack overflow)"
                     : code == 0xc0000135 ? " (a DLL is missing)"
                     : code == 0xc0000409 ? " (aborted)"
                                          : "";
  return fmt::format("exception {:#x}{}", code, name);
}

}  // namespace mulbench
