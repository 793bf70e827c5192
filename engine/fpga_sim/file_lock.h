#pragma once

#include <filesystem>

namespace mulbench::fpga_sim {

// A lock between processes, which ends with this object or its process.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  // False only while another holds it. Where the file cannot be locked at all, there is nothing to wait for.
  [[nodiscard]] bool try_lock() const;

 private:
  int descriptor_;
};

}  // namespace mulbench::fpga_sim
