// Plays several traces together. Each takes one step per frame, and they wait for each other at the key steps
// that they share, so that their counters are compared at the same stage of the work.
#pragma once

#include <span>

#include "engine/lesson/trace.h"

namespace mulbench::lesson {

struct Frame {
  std::vector<int> steps;  // one for each side
  std::string key = {};    // the title, if it is a key frame. The first and the last frame always are
};

std::vector<Frame> timeline(std::span<const Trace* const> sides);

}  // namespace mulbench::lesson
