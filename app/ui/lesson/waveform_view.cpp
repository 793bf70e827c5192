// Signals over the latest steps, as a logic analyser shows them.
#include "app/ui/lesson/views.h"

namespace mulbench::ui {
namespace {

constexpr qreal kUsualStepWidth = 44;
constexpr qreal kAxisHeight = 18;

// The steps from `start` up to `end` in which a signal keeps one look.
struct Level {
  int start = 0;
  int end = 0;
  const lesson::Look* look = nullptr;
};

std::vector<Level> levels_of(const ViewState& state, int cell, int first) {
  std::vector<Level> levels;
  const auto& history = state.history(cell);
  for (size_t index = 0; index < history.size() && history[index].step <= state.step; ++index) {
    const int next = index + 1 < history.size() ? history[index + 1].step : state.step + 1;
    const Level level{std::max(history[index].step, first), std::min(next, state.step + 1),
                      &history[index].look};
    if (level.start < level.end && !level.look->text.empty()) {
      levels.push_back(level);
    }
  }
  return levels;
}

bool is_wire(const ViewState& state, int cell) {
  return std::ranges::all_of(state.history(cell), [](const auto& entry) {
    return entry.look.text.empty() || entry.look.text == "0" || entry.look.text == "1";
  });
}

// `was_high` is empty where the wire comes into sight.
void paint_wire(const Ink& ink, const QRectF& box, bool high, std::optional<bool> was_high,
                const QColor& colour) {
  if (high) {
    ink.fill(box, ink.faded(colour, 0.3));
  }
  ink.painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::SquareCap));
  const qreal y = high ? box.top() : box.bottom();
  ink.painter.drawLine(QLineF(box.left(), y, box.right(), y));
  if (was_high.value_or(high) != high) {
    ink.painter.drawLine(QLineF(box.topLeft(), box.bottomLeft()));
  }
}

void paint_bus(const Ink& ink, const QRectF& box, const QString& text, const QColor& colour) {
  const qreal slope = std::min(4.0, box.width() / 4);
  const qreal middle = box.center().y();
  ink.painter.setPen(QPen(colour, 1.3));
  ink.painter.setBrush(ink.faded(colour, 0.24));
  ink.painter.drawPolygon(QPolygonF(QList<QPointF>{{box.left(), middle},
                                                   {box.left() + slope, box.top()},
                                                   {box.right() - slope, box.top()},
                                                   {box.right(), middle},
                                                   {box.right() - slope, box.bottom()},
                                                   {box.left() + slope, box.bottom()}}));
  const QRectF room = box.adjusted(slope - 1, 0, 1 - slope, 0);
  // A long value keeps a few digits at each end.
  const int pixels = ink.mono_pixels(room.size() + QSizeF(0, 2), std::min<qsizetype>(text.size(), 5), 14);
  ink.line(room, text, {pixels, Face::Mono}, ink.theme.text, Qt::AlignHCenter);
}

}  // namespace

void paint_waveform(const Ink& ink, const QRectF& area, const ViewState& state) {
  const std::vector<std::string>& times = state.view.column_labels;
  QRectF field = area.adjusted(0, times.empty() ? 0 : kAxisHeight, 0, 0);
  const qreal height = std::min(field.height() / state.cell_count(), 40.0);
  const Type name_type{std::min(14, static_cast<int>(height) - 2)};
  const qreal name_width = std::min(state.widest_label(ink, name_type) + 10, area.width() / 3);
  field.setLeft(field.left() + name_width);
  field.setHeight(height * state.cell_count());

  const int usual = std::clamp(static_cast<int>(field.width() / kUsualStepWidth), 1, state.step_count());
  const int shown = state.view.columns > 0 ? state.view.columns : usual;
  const int first = std::max(0, state.step + 1 - shown);
  const qreal width = field.width() / shown;
  const auto x_of = [&](int step) { return field.left() + (step - first) * width; };

  ink.fill({x_of(state.step), field.top(), width, field.height()}, ink.theme.selection);
  for (int step = first; width >= 6 && step <= first + shown; ++step) {
    ink.fill({x_of(step) - 0.5, field.top(), 1, field.height()}, ink.theme.grid);
    if (step < std::ssize(times) && step < first + shown && ink.width(qt(times[step]), {12}) < width) {
      ink.line({x_of(step), area.top(), width, kAxisHeight}, qt(times[step]), {12},
               step == state.step ? ink.theme.text : ink.theme.muted, Qt::AlignHCenter);
    }
  }

  const qreal margin = std::clamp(height / 7, 1.5, 6.0);
  for (int cell = 0; cell < state.cell_count(); ++cell) {
    const qreal top = field.top() + cell * height;
    ink.line({area.left(), top, name_width - 8, height}, state.label(cell), name_type,
             state.in_focus(cell) ? ink.theme.accent : ink.theme.text, Qt::AlignRight);
    const bool wire = is_wire(state, cell);
    std::optional<bool> was_high;
    for (const auto& [start, end, look] : levels_of(state, cell, first)) {
      const QRectF box(x_of(start), top + margin, (end - start) * width, height - 2 * margin);
      const QColor colour = ink.colour_of(state.role(*look));
      if (wire) {
        paint_wire(ink, box, look->text == "1", was_high, colour);
        was_high = look->text == "1";
      } else {
        paint_bus(ink, box, qt(look->text), colour);
      }
    }
  }
}

}  // namespace mulbench::ui
