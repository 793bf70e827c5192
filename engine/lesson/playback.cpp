#include "engine/lesson/playback.h"

#include <algorithm>

namespace mulbench::lesson {

Playback::Playback(Trace trace) : trace_(std::move(trace)) {
  for (const View& view : trace_.views) {
    auto& histories = histories_.emplace_back();
    for (const Cell& cell : view.cells) {
      histories.push_back({{-1, cell.look}});
    }
    anchors_.push_back({{-1, 0}});
  }
  for (int step = 0; step <= last_step(); ++step) {
    for (const Change& change : trace_.steps[step].changes) {
      histories_[change.place.view][change.place.cell].push_back({step, change.look});
    }
    for (const Place place : trace_.steps[step].focus) {
      anchors_[place.view][step] = place.cell;
    }
  }
}

const Look& Playback::look(Place place, int step) const {
  return std::prev(std::ranges::upper_bound(history(place), step, {}, &Entry::step))->look;
}

int Playback::anchor(int view, int step) const {
  return std::prev(anchors_.at(view).upper_bound(step))->second;
}

const std::vector<Playback::Entry>& Playback::history(Place place) const {
  return histories_.at(place.view).at(place.cell);
}

}  // namespace mulbench::lesson
