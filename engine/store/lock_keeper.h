#pragma once

#include <filesystem>
#include <vector>

namespace mulbench {

// SQLite shows other processes that a database is in use with POSIX locks, and a process loses all of those
// when any of its code closes the file. File dialogs do, to tell a file's type. Another process would then
// take itself for the last user and delete the live log. This holds the same locks in a form that stays.
class LockKeeper {
 public:
  // The database must be open and in WAL mode. Where the system has no such locks, it does nothing.
  explicit LockKeeper(const std::filesystem::path& database);
  // Closes the files, so no connection may be left.
  ~LockKeeper();
  LockKeeper(const LockKeeper&) = delete;
  LockKeeper& operator=(const LockKeeper&) = delete;

  // Lets the last connection tidy up as it closes.
  void unlock() const;

 private:
  std::vector<int> files_;
};

}  // namespace mulbench
