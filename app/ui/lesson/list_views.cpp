// Registers, listings and bars: cells that follow each other in order.
#include "app/ui/lesson/views.h"
#include "engine/client/lesson_show.h"

namespace mulbench::ui {
namespace {

constexpr Type kLabelType{14};
constexpr int kLargestValueType = 22;
constexpr qreal kNameHeight = 14;  // of a register's name above its value

struct RegisterLayout {
  int columns = 1;
  QSizeF size;
  bool name_beside = false;
  int pixels = 0;
};

RegisterLayout register_layout(const Ink& ink, const QRectF& area, const ViewState& state, int columns,
                               qsizetype characters, qreal name_width) {
  const int rows = (state.cell_count() + columns - 1) / columns;
  const QSizeF size(area.width() / columns, std::min(area.height() / rows, 58.0));
  const int beside = ink.mono_pixels(size - QSizeF(name_width + 16, 6), characters, kLargestValueType);
  const bool name_fits_above = name_width * 11 / kLabelType.pixels < size.width() + 2;
  const int above = ink.mono_pixels(size - QSizeF(8, kNameHeight + 4), characters, kLargestValueType) -
                    (name_fits_above ? 0 : kLargestValueType);
  // A value that must lose its middle anyway is better off with its name beside it.
  if (beside >= above || (columns == 1 && size.height() < 36)) {
    return {columns, {size.width(), std::min(size.height(), 40.0)}, true, beside};
  }
  return {columns, size, false, above};
}

RegisterLayout best_register_layout(const Ink& ink, const QRectF& area, const ViewState& state,
                                    qreal name_width) {
  qsizetype characters = 1;
  for (int cell = 0; cell < state.cell_count(); ++cell) {
    characters = std::max(characters, state.longest_text(cell));
  }
  RegisterLayout best =
      register_layout(ink, area, state, std::max(state.view.columns, 1), characters, name_width);
  for (int columns = 2; state.view.columns == 0 && columns <= std::min(state.cell_count(), 32); ++columns) {
    const RegisterLayout other = register_layout(ink, area, state, columns, characters, name_width);
    best = other.pixels > best.pixels ? other : best;
  }
  return best;
}

}  // namespace

void paint_registers(const Ink& ink, const QRectF& area, const ViewState& state) {
  const qreal name_width = std::min(state.widest_label(ink, kLabelType), area.width() * 0.4);
  const auto [columns, size, name_beside, pixels] = best_register_layout(ink, area, state, name_width);
  const int tallest = static_cast<int>(size.height()) - 4;
  const Type value_type{std::min(std::max(pixels, 13), tallest), Face::Mono};
  for (int cell = 0; cell < state.cell_count(); ++cell) {
    const int row = cell / columns;
    const QPointF corner = area.topLeft() + QPointF(cell % columns * size.width(), row * size.height());
    const QRectF box = QRectF(corner, size).adjusted(1.5, 1.5, -1.5, -1.5);
    const lesson::Look& look = state.look(cell);
    const QColor colour = ink.box(box, state.role(look));
    const QColor name_colour = look.role.empty() ? ink.theme.muted : colour;
    if (name_beside) {
      ink.line({box.left() + 5, box.top(), name_width, box.height()}, state.label(cell),
               {std::min(kLabelType.pixels, tallest)}, name_colour);
      ink.line(box.adjusted(name_width + 9, 0, -4, 0), qt(look.text), value_type, colour, Qt::AlignRight);
    } else {
      ink.line({box.left(), box.top() + 1, box.width(), kNameHeight}, state.label(cell), {11}, name_colour,
               Qt::AlignHCenter);
      ink.line(box.adjusted(2, kNameHeight - 1, -2, 0), qt(look.text), value_type, colour, Qt::AlignHCenter);
    }
    if (state.in_focus(cell)) {
      ink.ring(box);
    }
  }
}

void paint_listing(const Ink& ink, const QRectF& area, const ViewState& state) {
  std::vector<int> lines;
  qsizetype characters = 1;
  for (int cell = 0; cell < state.cell_count(); ++cell) {
    const bool is_remark_alone = state.history(cell).size() == 1 && !state.view.cells[cell].label.empty();
    if (state.look(cell) != lesson::Look{} || is_remark_alone) {
      lines.push_back(cell);
    }
    characters = std::max(characters, state.longest_text(cell));
  }
  const int largest = area.width() > 330 && area.height() > 240 ? 18 : 15;
  const Type type{std::max(ink.mono_pixels(area.size() - QSizeF(18, 0), characters, largest), 12),
                  Face::Mono};
  const qreal height = type.pixels * 1.42;
  const qreal remark_at = 22 + ink.width(QString(characters, '0'), type);
  const int count = static_cast<int>(lines.size());
  const int shown = std::min(count, static_cast<int>(area.height() / height));
  const auto anchor = static_cast<int>(std::ranges::lower_bound(lines, state.anchor()) - lines.begin());
  const int first = std::clamp(anchor - shown * 3 / 5, 0, count - shown);
  for (int row = 0; row < shown; ++row) {
    const int cell = lines[first + row];
    const lesson::Look& look = state.look(cell);
    const lesson::Role* role = state.role(look);
    const QRectF box(area.left(), area.top() + row * height, area.width(), height);
    QColor colour = cell > state.anchor() ? ink.theme.muted : ink.theme.text;
    if (state.in_focus(cell)) {
      colour = ink.box(box, role);
      ink.ring(box);
    } else if (role != nullptr) {
      ink.fill({box.left() + 1, box.top() + 1.5, 4, height - 3}, ink.colour_of(role), 1.5);
    }
    ink.line(box.adjusted(11, 0, -4, 0), qt(look.text), type, colour);
    // Remarks line up, unless one then has too little room.
    const QString remark = state.label(cell);
    const Type remark_type{type.pixels - 2, look.text.empty() ? Face::Bold : Face::Plain};
    const qreal earliest = look.text.empty() ? 1 : 18 + ink.width(qt(look.text), type);
    const qreal start = std::max(earliest, std::min(look.text.empty() ? 0 : remark_at,
                                                    area.width() - 4 - ink.width(remark, remark_type)));
    if (area.width() - start > 40) {
      ink.line(box.adjusted(start, 0, -4, 0), remark, remark_type,
               state.in_focus(cell) ? colour : ink.theme.muted);
    }
  }
}

void paint_bars(const Ink& ink, const QRectF& area, const ViewState& state) {
  qsizetype characters = 1;
  for (int cell = 0; cell < state.cell_count(); ++cell) {
    characters = std::max(characters, state.longest_text(cell));
  }
  const double full = std::max(state.view.columns, 1);
  const qreal height = std::min(area.height() / state.cell_count(), 56.0);
  const bool name_above = height >= 38;
  const int pixels = std::min(kLabelType.pixels + 1, static_cast<int>(height) - 3);
  const qreal name_width =
      name_above ? 0 : std::min(state.widest_label(ink, {pixels}) + 8, area.width() * 0.45);
  const qreal value_width =
      std::min(ink.width(QString(characters, '0'), {pixels, Face::Mono}) + 8, area.width() - name_width);
  for (int cell = 0; cell < state.cell_count(); ++cell) {
    const lesson::Look& look = state.look(cell);
    QRectF row(area.left(), area.top() + cell * height, area.width(), std::min(height - 4, 46.0));
    ink.line(name_above ? QRectF(row.topLeft(), QSizeF(row.width(), 20))
                        : QRectF(row.topLeft(), QSizeF(name_width - 8, row.height())),
             state.label(cell), {pixels}, ink.theme.text);
    row.adjust(name_width, name_above ? 21 : 0, 0, 0);
    ink.line(row, qt(look.text), {pixels, Face::Mono}, ink.theme.text, Qt::AlignRight);
    const QRectF track = row.adjusted(0, 1, -value_width, -1);
    ink.fill(track, ink.theme.grid, 3);
    const QRectF bar(
        track.topLeft(),
        QSizeF(track.width() * std::min(lesson::bar_length(look.text) / full, 1.0), track.height()));
    if (bar.width() > 0) {
      ink.fill(bar, look.role.empty() ? ink.theme.accent : ink.colour_of(state.role(look)), 3);
    }
    if (state.in_focus(cell)) {
      ink.ring(track);
    }
  }
}

}  // namespace mulbench::ui
