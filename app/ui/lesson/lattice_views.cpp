// Grids and lanes: cells that have their own places, in columns and rows.
#include "app/ui/lesson/views.h"

namespace mulbench::ui {
namespace {

constexpr Type kAxisType{13};
constexpr qreal kColumnLabelHeight = 18;
constexpr qreal kTallestRow = 46;
constexpr int kLargestCellType = 22;

class Lattice {
 public:
  Lattice(const Ink& ink, const QRectF& area, const ViewState& state)
      : ink_(ink), state_(state), field_(area) {
    const lesson::View& view = state.view;
    rows_ = static_cast<int>(view.row_labels.size());
    for (int cell = 0; cell < state.cell_count(); ++cell) {
      const lesson::Area& place = view.cells[cell].area;
      columns_ = std::max(columns_, place.x + place.width);
      rows_ = std::max(rows_, place.y + place.height);
      qsizetype& longest = longest_[{place.width, place.height}];
      longest = std::max(longest, state.longest_text(cell));
    }
    scroll();
    for (const std::string& label : view.row_labels) {
      label_width_ = std::max(label_width_, std::min(ink.width(qt(label), kAxisType) + 8, area.width() / 3));
    }
    field_.adjust(label_width_, view.column_labels.empty() ? 0 : kColumnLabelHeight, 0, 0);
    unit_ = {field_.width() / columns_, std::min(field_.height() / rows_, kTallestRow)};
    // A few plain digits would otherwise be stretched across the whole room.
    if (view.kind == lesson::ViewKind::Grid && longest_.size() == 1 && longest_.contains({1, 1}) &&
        view.cells.front().label.empty()) {
      unit_.setWidth(std::min(unit_.width(), 44 + 14.0 * static_cast<qreal>(longest_.begin()->second)));
    }
    field_.setSize({unit_.width() * columns_, unit_.height() * rows_});
  }

  void paint_axes() const {
    const lesson::View& view = state_.view;
    const Type row_type{std::min(kAxisType.pixels, static_cast<int>(unit_.height()))};
    for (int row = 0; row < std::ssize(view.row_labels); ++row) {
      ink_.line({field_.left() - label_width_, field_.top() + row * unit_.height(), label_width_ - 7,
                 unit_.height()},
                qt(view.row_labels[row]), row_type, ink_.theme.muted, Qt::AlignRight);
    }
    qreal taken = 0;  // a label that would run into the last is left out
    for (int column = 0; column < columns_ && first_ + column < std::ssize(view.column_labels); ++column) {
      const QString label = qt(view.column_labels[first_ + column]);
      const qreal width = ink_.width(label, kAxisType);
      const qreal left = field_.left() + (column + 0.5) * unit_.width() - width / 2;
      if (!label.isEmpty() && left >= taken) {
        ink_.line({left, field_.top() - kColumnLabelHeight, width, kColumnLabelHeight}, label, kAxisType,
                  ink_.theme.muted);
        taken = left + width + 3;
      }
    }
  }

  void paint_tracks() const {
    for (int row = 0; row < rows_ && unit_.height() >= 4; ++row) {
      ink_.fill({field_.left(), field_.top() + row * unit_.height() + 1, field_.width(), unit_.height() - 2},
                ink_.theme.stripe, 3);
    }
  }

  void paint_cells(bool with_blanks) const {
    std::vector<QRectF> lit;
    for (int cell = 0; cell < state_.cell_count(); ++cell) {
      const QRectF box = box_of(cell);
      const lesson::Look& look = state_.look(cell);
      if (box.isEmpty() || (!with_blanks && look == lesson::Look{})) {
        continue;
      }
      paint_text(box, cell, ink_.box(box, state_.role(look)));
      if (state_.in_focus(cell)) {
        lit.push_back(box);
      }
    }
    for (const QRectF& box : lit) {
      ink_.ring(box);
    }
  }

  void paint_links() const {
    for (const lesson::Link& link : state_.view.links) {
      const QRectF from = box_of(link.from);
      const QRectF to = box_of(link.to);
      const bool two_way = std::ranges::any_of(state_.view.links, [&](const lesson::Link& other) {
        return other.from == link.to && other.to == link.from;
      });
      if (!from.isEmpty() && !to.isEmpty() && !from.intersects(to)) {
        paint_arrow(route(from, to, two_way ? (link.from < link.to ? -6 : 6) : 0),
                    state_.in_focus(link.from) && state_.in_focus(link.to));
      }
    }
  }

 private:
  // Keeps the cell that was last in focus towards the right, with what led up to it in sight.
  void scroll() {
    const int shown = state_.view.columns;
    if (shown > 0 && shown < columns_) {
      const lesson::Area& anchor = state_.view.cells[state_.anchor()].area;
      first_ = std::clamp(anchor.x + anchor.width + shown / 8 - shown, 0, columns_ - shown);
    }
    columns_ = shown > 0 ? shown : columns_;
  }

  // Empty if the cell is scrolled out of sight.
  [[nodiscard]] QRectF box_of(int cell) const {
    const lesson::Area& place = state_.view.cells[cell].area;
    const QRectF whole(field_.left() + (place.x - first_) * unit_.width(),
                       field_.top() + place.y * unit_.height(), place.width * unit_.width(),
                       place.height * unit_.height());
    const QRectF box = whole.intersected(field_);
    const qreal gap = std::min({1.0, box.width() / 12, box.height() / 12});
    return box.width() < 0.01 ? QRectF() : box.adjusted(gap, gap, -gap, -gap);
  }

  void paint_text(const QRectF& box, int cell, const QColor& colour) const {
    const QString text = qt(state_.look(cell).text);
    const QString label = state_.label(cell);
    QRectF room = box.adjusted(1.5, 0, -1.5, 0);
    if (!label.isEmpty()) {
      const bool has_value = state_.longest_text(cell) > 0 && room.height() >= 26;
      const qreal below = has_value ? std::min(room.height() * 0.45, 26.0) : 0;
      ink_.paragraph(room.adjusted(1, 0, -1, -below), label, {15, Face::Bold}, colour, Qt::AlignCenter);
      room.setTop(room.bottom() - below);
      const int pixels = ink_.mono_pixels(room.size() - QSizeF(4, 2), state_.longest_text(cell), 15);
      ink_.line(room.adjusted(2, -2, -2, -2), has_value ? text : QString(),
                {std::max(pixels, kSmallestType + 2), Face::Mono}, colour, Qt::AlignHCenter);
      return;
    }
    const lesson::Area& place = state_.view.cells[cell].area;
    const qsizetype characters = longest_.at({place.width, place.height});
    // A margin is given up before the text is.
    const int pixels = std::max(ink_.mono_pixels(room.size() - QSizeF(3, 0), characters, kLargestCellType),
                                ink_.mono_pixels(box.size() - QSizeF(1, 0), characters, kSmallestType + 1));
    if (pixels >= kSmallestType) {
      ink_.line(box, text, {pixels, Face::Mono}, colour, Qt::AlignHCenter);
    } else if (text.size() > 4) {
      ink_.paragraph(room, text, {14}, colour, Qt::AlignCenter);
    }
  }

  // Straight where the boxes face each other, and otherwise round one corner.
  static QPolygonF route(const QRectF& from, const QRectF& to, qreal shift) {
    const bool rightwards = to.center().x() > from.center().x();
    const bool downwards = to.center().y() > from.center().y();
    const qreal top = std::max(from.top(), to.top());
    const qreal bottom = std::min(from.bottom(), to.bottom());
    const qreal left = std::max(from.left(), to.left());
    const qreal right = std::min(from.right(), to.right());
    const qreal out_x = rightwards ? from.right() : from.left();
    const qreal in_y = downwards ? to.top() : to.bottom();
    if (top < bottom) {
      const qreal y = (top + bottom) / 2 + shift;
      return QList<QPointF>{{out_x, y}, {rightwards ? to.left() : to.right(), y}};
    }
    if (left < right) {
      const qreal x = (left + right) / 2 + shift;
      return QList<QPointF>{{x, downwards ? from.bottom() : from.top()}, {x, in_y}};
    }
    return QList<QPointF>{
        {out_x, from.center().y()}, {to.center().x(), from.center().y()}, {to.center().x(), in_y}};
  }

  void paint_arrow(QPolygonF path, bool lit) const {
    const QColor colour = lit ? ink_.theme.text : ink_.theme.disabled;
    const QPointF tip = path.back();
    const QLineF last(path[path.size() - 2], tip);
    const QPointF along = (tip - last.p1()) / std::max(last.length(), 1.0) * std::min(8.0, last.length());
    const QPointF across(-along.y() * 0.55, along.x() * 0.55);
    path.back() -= along;
    ink_.painter.setPen(QPen(colour, lit ? 2.4 : 1.4, Qt::SolidLine, Qt::FlatCap));
    ink_.painter.drawPolyline(path);
    ink_.painter.setPen(Qt::NoPen);
    ink_.painter.setBrush(colour);
    ink_.painter.drawPolygon(QPolygonF(QList<QPointF>{tip, tip - along + across, tip - along - across}));
  }

  const Ink& ink_;
  const ViewState& state_;
  QRectF field_;
  QSizeF unit_;
  int rows_ = 0;
  int columns_ = 0;  // in sight
  int first_ = 0;
  qreal label_width_ = 0;
  std::map<std::pair<int, int>, qsizetype> longest_;  // cells of one shape share a size of type
};

}  // namespace

void paint_grid(const Ink& ink, const QRectF& area, const ViewState& state) {
  const Lattice lattice(ink, area, state);
  lattice.paint_axes();
  lattice.paint_links();
  lattice.paint_cells(true);
}

void paint_lanes(const Ink& ink, const QRectF& area, const ViewState& state) {
  const Lattice lattice(ink, area, state);
  lattice.paint_axes();
  lattice.paint_tracks();
  lattice.paint_cells(false);
}

}  // namespace mulbench::ui
