#include <algorithm>
#include <array>

#include <fcntl.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/mount.h>
#else
#include <sys/vfs.h>
#endif

#include "engine/store/lock_keeper.h"
#include "engine/store/system.h"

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

bool is_writable(const std::filesystem::path& path) {
  return access(path.c_str(), W_OK) == 0;
}

bool is_on_network(const std::filesystem::path& folder) {
  struct statfs system{};
  if (statfs(folder.c_str(), &system) != 0) {
    return false;
  }
#ifdef __APPLE__
  return (system.f_flags & MNT_LOCAL) == 0;
#else
  constexpr auto kShared = std::to_array<uint32_t>({
      0x00006969,  // NFS
      0x0000517b,  // SMB
      0xfe534d42,  // SMB 2
      0xff534d42,  // CIFS
      0x0bd00bd0,  // Lustre
      0x47504653,  // GPFS
      0x19830326,  // BeeGFS
      0x00c36400,  // Ceph
      0xaad7aaea,  // PanFS
      0x18031977,  // WekaFS
      0x20030528,  // OrangeFS
      0x5346414f,  // AFS
      0x6b414653,  // the kernel's AFS
      0x01161970,  // GFS2
      0x7461636f,  // OCFS2
      0x01021997,  // 9P, as in WSL and virtual machines
      0x786f4256,  // VirtualBox
      0x65735546,  // FUSE, which may be sshfs, GlusterFS or virtiofs
  });
  return std::ranges::count(kShared, static_cast<uint32_t>(system.f_type)) > 0;
#endif
}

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
