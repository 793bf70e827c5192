#include "engine/lesson/recorder.h"

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace mulbench::lesson {

View grid(std::string title, Area area, int rows, int columns) {
  View view{ViewKind::Grid, std::move(title), area};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      view.cells.push_back({.area = {column, row}});
    }
  }
  return view;
}

View labelled(ViewKind kind, std::string title, Area area, const std::vector<std::string>& labels) {
  View view{kind, std::move(title), area};
  for (const std::string& label : labels) {
    view.cells.push_back({label});
  }
  return view;
}

View worksheet(std::string title, Area area, const std::vector<std::string>& labels) {
  View view = labelled(ViewKind::Registers, std::move(title), area, labels);
  view.columns = 1;
  return view;
}

Recorder::Recorder(std::vector<Role> roles) : trace_{.roles = std::move(roles)} {}

int Recorder::add_view(View view) {
  std::vector<Look>& looks = looks_.emplace_back();
  for (const Cell& cell : view.cells) {
    looks.push_back(cell.look);
  }
  trace_.views.push_back(std::move(view));
  return static_cast<int>(trace_.views.size()) - 1;
}

int Recorder::add_counter(Counter counter) {
  trace_.counters.push_back(std::move(counter));
  counts_.push_back(0);
  return static_cast<int>(counts_.size()) - 1;
}

Place Recorder::append(int view, Cell cell) {
  const Place place{view, static_cast<int>(looks_.at(view).size())};
  Look look = std::exchange(cell.look, {});
  trace_.views[view].cells.push_back(std::move(cell));
  looks_[view].emplace_back();
  set(place, std::move(look.text), std::move(look.role));
  focus(place);
  return place;
}

void Recorder::set(Place place, std::string text, std::string role) {
  before_.try_emplace(place, look(place));
  looks_[place.view][place.cell] = {std::move(text), std::move(role)};
}

void Recorder::set_text(Place place, std::string text) {
  set(place, std::move(text), look(place).role);
}

void Recorder::set_role(Place place, std::string role) {
  set(place, look(place).text, std::move(role));
}

void Recorder::write(Place place, std::string text, std::string role) {
  set(place, std::move(text), std::move(role));
  focus(place);
}

void Recorder::focus(Place place) {
  (void)look(place);
  focus_.push_back(place);
}

const Look& Recorder::look(Place place) const {
  if (static_cast<size_t>(place.view) >= looks_.size() ||
      static_cast<size_t>(place.cell) >= looks_[place.view].size()) {
    throw std::out_of_range(fmt::format("the lesson's view {} has no cell {}", place.view, place.cell));
  }
  return looks_[place.view][place.cell];
}

void Recorder::key_step(std::string title, std::string caption) {
  if (trace_.steps.size() == kMaxSteps) {
    throw std::length_error(fmt::format("this takes more than {} steps: choose smaller operands", kMaxSteps));
  }
  Step step{std::move(caption), std::move(title), {}, std::exchange(focus_, {}), counts_};
  for (const auto& [place, before] : std::exchange(before_, {})) {
    if (look(place) != before) {
      step.changes.push_back({place, look(place)});
    }
  }
  trace_.steps.push_back(std::move(step));
}

Trace Recorder::finish(Point point, Facts input, Facts result) {
  trace_.point = std::move(point);
  trace_.input = std::move(input);
  trace_.result = std::move(result);
  return std::move(trace_);
}

}  // namespace mulbench::lesson
