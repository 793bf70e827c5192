#include <algorithm>
#include <stdexcept>
#include <thread>

#include "engine/process/tool_posix.h"

namespace mulbench {

int usable_cores() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool can_confine_tools() {
  return false;
}

Confinement::Confinement(const std::filesystem::path& /*writable*/, const Tool::Files& /*readable*/) {
  throw std::runtime_error("a program cannot be confined on macOS");
}

Confinement::~Confinement() = default;

bool Confinement::enter() const {
  return rules_ >= 0;
}

}  // namespace mulbench
