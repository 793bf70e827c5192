#include "engine/lesson/timeline.h"

#include <algorithm>

#include "engine/support/lists.h"

namespace mulbench::lesson {
namespace {

using Meeting = std::vector<int>;  // a step of each side

// The first step after `step` with this title. Its last step does not count: sides end together anyway.
std::optional<int> next_key(const Trace& trace, int step, const std::string& title) {
  while (++step + 1 < static_cast<int>(trace.steps.size())) {
    if (trace.steps[step].key == title) {
      return step;
    }
  }
  return std::nullopt;
}

int keys_between(const Trace& trace, int from, int to) {
  return static_cast<int>(std::count_if(trace.steps.begin() + from + 1, trace.steps.begin() + to,
                                        [](const Step& step) { return !step.key.empty(); }));
}

// Sides may reach their key steps in different orders. This takes the one that passes over the fewest others.
Meeting next_meeting(std::span<const Trace* const> sides, const Meeting& from) {
  Meeting best;
  for (const Trace* side : sides) {
    best.push_back(static_cast<int>(side->steps.size()) - 1);
  }
  const int end = best.front();
  int fewest = INT32_MAX;
  int own_passed = 0;
  for (int step = from.front() + 1; step < end && own_passed < fewest; ++step) {
    const std::string& title = sides.front()->steps[step].key;
    if (title.empty()) {
      continue;
    }
    Meeting meeting{step};
    int passed = own_passed++;
    for (size_t side = 1; side < sides.size(); ++side) {
      if (const std::optional<int> found = next_key(*sides[side], from[side], title)) {
        meeting.push_back(*found);
        passed += keys_between(*sides[side], from[side], *found);
      }
    }
    if (meeting.size() == sides.size() && passed < fewest) {
      best = meeting;
      fewest = passed;
    }
  }
  return best;
}

// A side that waits at a meeting gives its title only when all have arrived.
std::string title_of(std::span<const Trace* const> sides, const Meeting& now, const Meeting& goal) {
  std::vector<std::string> titles;
  for (size_t side = 0; side < sides.size(); ++side) {
    const std::string& title = sides[side]->steps[now[side]].key;
    if (!title.empty() && (now == goal || now[side] != goal[side])) {
      add_once(titles, title);
    }
  }
  return joined(titles, " · ");
}

}  // namespace

std::vector<Frame> timeline(std::span<const Trace* const> sides) {
  Meeting now(sides.size(), 0);
  std::vector<Frame> frames{{now, title_of(sides, now, now)}};
  for (Meeting goal = next_meeting(sides, now); goal != now; goal = next_meeting(sides, now)) {
    while (now != goal) {
      for (size_t side = 0; side < sides.size(); ++side) {
        now[side] = std::min(now[side] + 1, goal[side]);
      }
      frames.push_back({now, title_of(sides, now, goal)});
    }
  }
  if (frames.front().key.empty()) {
    frames.front().key = "The start";
  }
  if (frames.back().key.empty()) {
    frames.back().key = "The end";
  }
  return frames;
}

}  // namespace mulbench::lesson
