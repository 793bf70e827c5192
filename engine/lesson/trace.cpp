#include "engine/lesson/trace.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace mulbench::lesson {
namespace {

constexpr int kLargestLattice = 1 << 24;

bool lies_within(const Area& area, int size) {
  return area.x >= 0 && area.y >= 0 && area.width > 0 && area.height > 0 && area.width <= size - area.x &&
         area.height <= size - area.y;
}

bool has_cell(const View& view, int cell) {
  return cell >= 0 && std::cmp_less(cell, view.cells.size());
}

bool has_place(const Trace& trace, Place place) {
  return place.view >= 0 && std::cmp_less(place.view, trace.views.size()) &&
         has_cell(trace.views[place.view], place.cell);
}

bool has_role(const Trace& trace, const std::string& role) {
  return role.empty() || std::ranges::find(trace.roles, role, &Role::name) != trace.roles.end();
}

std::string first_problem(const Trace& trace, const View& view) {
  if (!lies_within(view.area, kBoardSize)) {
    return fmt::format("it leaves the board of {0} by {0}", kBoardSize);
  }
  if (view.columns < 0) {
    return "its columns are negative";
  }
  for (const Cell& cell : view.cells) {
    if (!lies_within(cell.area, kLargestLattice)) {
      return "a cell's area is empty, negative or too far out";
    }
    if (!has_role(trace, cell.look.role)) {
      return fmt::format("the role '{}' is not declared", cell.look.role);
    }
  }
  for (const Link& link : view.links) {
    if (!has_cell(view, link.from) || !has_cell(view, link.to)) {
      return "a link ends at no cell";
    }
  }
  return {};
}

std::string first_problem(const Trace& trace, const Step& step) {
  if (step.caption.empty()) {
    return "it has no caption";
  }
  if (step.counts.size() != trace.counters.size()) {
    return fmt::format("it has {} counts for {} counters", step.counts.size(), trace.counters.size());
  }
  for (const Change& change : step.changes) {
    if (!has_place(trace, change.place)) {
      return fmt::format("view {} has no cell {} to change", change.place.view, change.place.cell);
    }
    if (!has_role(trace, change.look.role)) {
      return fmt::format("the role '{}' is not declared", change.look.role);
    }
  }
  for (const Place place : step.focus) {
    if (!has_place(trace, place)) {
      return fmt::format("view {} has no cell {} to focus on", place.view, place.cell);
    }
  }
  return {};
}

}  // namespace

std::string first_problem(const Trace& trace) {
  if (trace.steps.empty() || trace.steps.size() > kMaxSteps) {
    return fmt::format("it has {} steps, where 1 to {} are allowed", trace.steps.size(), kMaxSteps);
  }
  for (const View& view : trace.views) {
    if (const std::string problem = first_problem(trace, view); !problem.empty()) {
      return fmt::format("view '{}': {}", view.title, problem);
    }
  }
  for (size_t index = 0; index < trace.steps.size(); ++index) {
    if (const std::string problem = first_problem(trace, trace.steps[index]); !problem.empty()) {
      return fmt::format("step {}: {}", index, problem);
    }
  }
  return {};
}

}  // namespace mulbench::lesson
