// The state of a trace's cells at any step, in any order.
#pragma once

#include "engine/lesson/trace.h"

namespace mulbench::lesson {

class Playback {
 public:
  // The trace must have no first_problem().
  explicit Playback(Trace trace);

  [[nodiscard]] const Trace& trace() const { return trace_; }
  [[nodiscard]] int last_step() const { return static_cast<int>(trace_.steps.size()) - 1; }

  // As it is once the step's changes are made.
  [[nodiscard]] const Look& look(Place place, int step) const;
  // The view's cell that was last in focus at or before the step, for a view that scrolls. 0 if none was.
  [[nodiscard]] int anchor(int view, int step) const;

  struct Entry {
    int step = 0;
    Look look;
  };
  // Every look that the cell takes, in order. The first is its own, at step -1.
  [[nodiscard]] const std::vector<Entry>& history(Place place) const;

 private:
  Trace trace_;
  std::vector<std::vector<std::vector<Entry>>> histories_;  // by view and cell
  std::vector<std::map<int, int>> anchors_;                 // by view: the cell from each step on
};

}  // namespace mulbench::lesson
