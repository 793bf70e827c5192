#include <array>

#include <io.h>

#include "engine/process/tool_windows.h"
#include "engine/store/lock_keeper.h"
#include "engine/store/system.h"

namespace mulbench {

bool is_writable(const std::filesystem::path& path) {
  constexpr int kWrite = 2;
  return _waccess(path.c_str(), kWrite) == 0;
}

bool is_on_network(const std::filesystem::path& folder) {
  std::array<wchar_t, MAX_PATH> volume{};
  return GetVolumePathNameW(folder.c_str(), volume.data(), volume.size()) != 0 &&
         GetDriveTypeW(volume.data()) == DRIVE_REMOTE;
}

// On Windows a lock belongs to the handle that took it. SQLite's are therefore safe, and there is none to
// keep.
LockKeeper::LockKeeper(const std::filesystem::path& /*database*/) {}

LockKeeper::~LockKeeper() = default;

void LockKeeper::unlock() const {}

}  // namespace mulbench
