// A painter for each kind of view.
#pragma once

#include <algorithm>

#include "app/ui/lesson/ink.h"
#include "app/ui/widgets/text.h"
#include "engine/lesson/playback.h"

namespace mulbench::ui {

// One view of a trace at one step.
class ViewState {
 public:
  ViewState(const lesson::Playback& playback, int index, int at_step)
      : view(playback.trace().views[index]), step(at_step), playback_(playback), index_(index) {}

  [[nodiscard]] int cell_count() const { return static_cast<int>(view.cells.size()); }
  [[nodiscard]] int step_count() const { return playback_.last_step() + 1; }
  [[nodiscard]] const lesson::Look& look(int cell) const { return playback_.look({index_, cell}, step); }
  [[nodiscard]] const auto& history(int cell) const { return playback_.history({index_, cell}); }
  [[nodiscard]] int anchor() const { return playback_.anchor(index_, step); }
  [[nodiscard]] QString label(int cell) const { return qt(view.cells[cell].label); }

  // Null for a plain cell.
  [[nodiscard]] const lesson::Role* role(const lesson::Look& of) const {
    const std::vector<lesson::Role>& roles = playback_.trace().roles;
    const auto found = std::ranges::find(roles, of.role, &lesson::Role::name);
    return found == roles.end() ? nullptr : &*found;
  }

  [[nodiscard]] bool in_focus(int cell) const {
    return std::ranges::count(playback_.trace().steps[step].focus, lesson::Place{index_, cell}) > 0;
  }

  // Type that is sized for this keeps its size from step to step.
  [[nodiscard]] qsizetype longest_text(int cell) const {
    qsizetype longest = 0;
    for (const auto& entry : history(cell)) {
      longest = std::max<qsizetype>(
          longest, std::ranges::count_if(entry.look.text, [](char byte) { return (byte & 0xc0) != 0x80; }));
    }
    return longest;
  }

  // Of the cells' labels, for a column of them.
  [[nodiscard]] qreal widest_label(const Ink& ink, Type type) const {
    qreal widest = 0;
    for (int cell = 0; cell < cell_count(); ++cell) {
      widest = std::max(widest, ink.width(label(cell), type));
    }
    return widest;
  }

  const lesson::View& view;
  const int step;

 private:
  const lesson::Playback& playback_;
  int index_;
};

// Each takes a view that has at least one cell.
void paint_grid(const Ink& ink, const QRectF& area, const ViewState& state);
void paint_lanes(const Ink& ink, const QRectF& area, const ViewState& state);
void paint_registers(const Ink& ink, const QRectF& area, const ViewState& state);
void paint_listing(const Ink& ink, const QRectF& area, const ViewState& state);
void paint_bars(const Ink& ink, const QRectF& area, const ViewState& state);
void paint_waveform(const Ink& ink, const QRectF& area, const ViewState& state);

}  // namespace mulbench::ui
