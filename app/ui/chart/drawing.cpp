#include "app/ui/chart/drawing.h"

#include <QPainter>

#include "app/ui/chart/lettering.h"
#include "app/ui/chart/paint.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

// At the upper right corner of a marker, a bar or a cell.
void flag_disturbed(QPainter& painter, const Scene& scene) {
  constexpr double kRadius = 7;
  QFont font = chart_font(kAxisFontPixels);
  font.setBold(true);
  painter.setFont(font);
  for (const std::vector<Mark>& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      if (!scene.point_of(mark).disturbed ||
          !scene.frame.area.adjusted(-1, -1, 1, 1).contains(scene.frame.pixel_of(mark))) {
        continue;
      }
      const QPointF corner = scene.frame.box_of(mark, scene.marks).normalized().topRight();
      const QRectF badge(corner - QPointF(kRadius, kRadius), QSizeF(2 * kRadius, 2 * kRadius));
      painter.setPen(scene.look.theme->danger);
      painter.setBrush(scene.look.theme->surface);
      painter.drawEllipse(badge);
      painter.drawText(badge, Qt::AlignCenter, kDisturbedMark);
    }
  }
}

}  // namespace

void Drawing::set_chart(ChartData data, const ChartSpec& spec, const Look& look) {
  data_ = std::move(data);
  spec_ = spec;
  look_ = look;
  marks_ = place_marks(data_, spec_);
  captions_ = Captions(data_, marks_, look_);
}

void Drawing::set_zoom(const Zoom& zoom) {
  spec_.x_range = zoom.x;
  spec_.y_range = zoom.y;
}

// The ticks are chosen before their labels, which take some of the room, are known.
QSizeF Drawing::likely_area() const {
  constexpr size_t kMostRowsMeasured = 100;
  const QSizeF place = layout_.plot.size();
  double labels = 80;
  if (marks_.form == Form::Rows || marks_.form == Form::Cells) {
    const bool bars = marks_.form == Form::Rows;
    const QFontMetricsF font(chart_font(kAxisFontPixels));
    double widest = 0;
    for (size_t row = 0; row < std::min(bars ? data_.x_values.size() : marks_.rows.size(), kMostRowsMeasured);
         ++row) {
      const std::string name = bars ? to_string(data_.x_values[row]) : data_.series[marks_.rows[row]].label;
      widest = std::max(widest, font.horizontalAdvance(qt(name)));
    }
    labels = std::min(place.width() / 2, widest) + (bars ? kRoomForValues : kRoomForKey);
  }
  return (place - QSizeF(labels, 52)).expandedTo({50, 50});
}

Frame Drawing::whole_frame() const {
  return fit_frame(data_, spec_, marks_, {}, likely_area());
}

AxesLayout Drawing::axes_layout() const {
  const QRect place = marks_.empty() ? QRect() : layout_.plot;
  switch (marks_.form) {
    case Form::Rows:
      return {place, axis_label(data_.y_label, frame_.x), {}, true, false, kRoomForValues};
    case Form::Cells:
      return {place, axis_label(data_.x_label, frame_.x), {}, false, false, kRoomForKey};
    default:
      return {place, axis_label(data_.x_label, frame_.x), axis_label(data_.y_label, frame_.y),
              marks_.form != Form::Bars};
  }
}

void Drawing::paint_marks(QPainter& painter) const {
  const Scene scene{data_, spec_, marks_, frame_, look_};
  switch (marks_.form) {
    case Form::Lines:
      return paint_lines(painter, scene);
    case Form::Dots:
      return paint_dots(painter, scene);
    case Form::Cells:
      return paint_cells(painter, scene);
    default:
      return paint_bars(painter, scene);
  }
}

bool Drawing::paint(QPaintDevice& device, QSize size, double scale) {
  layout_ = captions_.lay_out(size);
  frame_ = fit_frame(data_, spec_, marks_, zoom(), likely_area());
  const auto backdrop = [&](QPainter& painter) {
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, size), theme().surface);
    captions_.paint(painter, layout_, size.width());
  };
  return axes_.paint(device, backdrop, axes_layout(), theme(), frame_, [this](QPainter& painter) {
    paint_marks(painter);
    flag_disturbed(painter, {data_, spec_, marks_, frame_, look_});
  });
}

}  // namespace mulbench::ui
