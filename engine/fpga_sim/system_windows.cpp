#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include "engine/fpga_sim/file_lock.h"
#include "engine/process/tool_windows.h"

namespace mulbench::fpga_sim {
namespace {

HANDLE handle_of(int descriptor) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

// False if this handle does not hold the lock.
bool unlock(int descriptor) {
  return UnlockFile(handle_of(descriptor), 0, 0, 1, 0) != 0;
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& file)
    : descriptor_(_wopen(file.c_str(), _O_RDWR | _O_CREAT | _O_NOINHERIT, _S_IREAD | _S_IWRITE)) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) {
    unlock(descriptor_);  // closing would too, but in the system's own time
    _close(descriptor_);
  }
}

bool FileLock::try_lock() const {
  if (descriptor_ < 0) {
    return true;
  }
  unlock(descriptor_);  // or it would be refused its own lock
  return LockFile(handle_of(descriptor_), 0, 0, 1, 0) != 0 || GetLastError() != ERROR_LOCK_VIOLATION;
}

}  // namespace mulbench::fpga_sim
