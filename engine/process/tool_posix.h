// What Linux and macOS do each in its own way, for system_posix.cpp.
#pragma once

#include "engine/tool.h"

namespace mulbench {

// The rules of a confined Tool, made before the fork since that takes memory.
class Confinement {
 public:
  // Throws std::runtime_error if the system cannot enforce them.
  Confinement(const std::filesystem::path& writable, const Tool::Files& readable);
  ~Confinement();
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;

  // Binds this process and its children for good.
  [[nodiscard]] bool enter() const;

 private:
  int rules_ = -1;
};

}  // namespace mulbench
