#include "engine/cpu/clock.h"
#include "engine/process/tool_windows.h"

namespace mulbench::cpu {

// Windows counts in units of 100 ns, but only at each tick of its scheduler.
ThreadUse thread_use() {
  FILETIME unused{};
  FILETIME kernel{};
  FILETIME user{};
  GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
  const auto seconds = [](FILETIME time) {
    return 1e-7 * (0x1p32 * time.dwHighDateTime + time.dwLowDateTime);
  };
  return {.seconds = seconds(kernel) + seconds(user), .resolution = 1.0 / 64};
}

}  // namespace mulbench::cpu
