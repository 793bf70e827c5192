// What both ends of the worker protocol (docs/plugins.md) must agree on, beyond its messages.
#pragma once

#include <chrono>

namespace mulbench::worker {

inline constexpr int kOutOfMemoryStatus = 86;

// How often a watched worker sends an empty line, to show that its launcher still carries them.
inline constexpr std::chrono::milliseconds kHeartbeat{250};

}  // namespace mulbench::worker
