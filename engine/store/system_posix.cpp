#include <fcntl.h>
#include <unistd.h>

#include "engine/store/lock_keeper.h"

namespace mulbench {
namespace {

// From SQLite's file format: the bytes that each reader of the database locks, and the one that each user of
// its shared memory does.
constexpr off_t kReadersStart = 0x40000002;
constexpr off_t kReadersLength = 510;
constexpr off_t kInUseByte = 128;

void set_lock([[maybe_unused]] int file, short type, off_t start, off_t length) {
  struct flock range{};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = start;
  range.l_len = length;
#ifdef F_OFD_SETLK
  fcntl(file, F_OFD_SETLK, &range);
#endif
}

}  // namespace

LockKeeper::LockKeeper(const std::filesystem::path& database) {
  const auto hold = [this](const std::string& name, off_t start, off_t length) {
    if (const int file = open(name.c_str(), O_RDONLY | O_CLOEXEC); file >= 0) {
      set_lock(files_.emplace_back(file), F_RDLCK, start, length);
    }
  };
  hold(database.string(), kReadersStart, kReadersLength);
  hold(database.string() + "-shm", kInUseByte, 1);
}

LockKeeper::~LockKeeper() {
  for (const int file : files_) {
    close(file);
  }
}

void LockKeeper::unlock() const {
  for (const int file : files_) {
    set_lock(file, F_UNLCK, 0, 0);
  }
}

}  // namespace mulbench
