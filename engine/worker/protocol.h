// What both ends of the worker protocol (docs/plugins.md) must agree on, beyond its messages.
#pragma once

#include <chrono>

namespace mulbench::worker {

// Rises when requests gain a field. An older worker would ignore it, and measure something else.
inline constexpr int kRevision = 2;

inline constexpr int kOutOfMemoryStatus = 86;

// How often a watched worker sends an empty line, to show that its launcher still carries them.
inline constexpr std::chrono::milliseconds kHeartbeat{250};

}  // namespace mulbench::worker
