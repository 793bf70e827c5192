// Plays several traces together. Each takes one step per frame, and they wait for each other at the key steps
// that they share, so that their counters are compared at the same stage of the work.
#pragma once

#include <span>

#include "engine/lesson/guide.h"
#include "engine/lesson/trace.h"

namespace mulbench::lesson {

struct Frame {
  std::vector<int> steps;          // one for each side
  std::string key = {};            // the title, if it is a key frame. The first and the last frame always are
  std::vector<Section> page = {};  // words that stand in place of the sides
  std::optional<size_t> chart = std::nullopt;  // under the page's words, by its index in the show
  Section question = {};  // under the sides. It has its answer only in the frame after it is asked
};

std::vector<Frame> timeline(std::span<const Trace* const> sides);

}  // namespace mulbench::lesson
