#include "app/ui/chart/captions.h"

#include <algorithm>

#include <QPainter>

#include "app/ui/chart/lettering.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr int kGap = 6;
constexpr int kLeastPlotHeight = 190;
constexpr int kColumnPlotHeight = 240;
constexpr int kLeastHeightOverLegend = 240;
constexpr int kLeastWidthBesideLegend = 380;
constexpr double kMostLegendShare = 0.46;

struct TextStyle {
  int pixels;
  int line_height;
  bool bold = false;

  [[nodiscard]] QFont font() const { return chart_font(pixels, bold); }
};

constexpr TextStyle kTitle{16, 22, true};
constexpr TextStyle kSubtitle{12, 17};
constexpr TextStyle kNote{11, 14};

const TextStyle& subtitle_style(const Look& look) {
  return look.medium == Medium::Column ? kNote : kSubtitle;
}

int height_of(const QString& text, const TextStyle& style, int width) {
  return static_cast<int>(wrap(text, style.font(), width).size()) * style.line_height;
}

// Returns the y below the last line.
int draw_wrapped(QPainter& painter, const QString& text, const TextStyle& style, QPoint corner, int width) {
  painter.setFont(style.font());
  for (const QString& line : wrap(text, style.font(), width)) {
    painter.drawText(corner + QPoint(0, style.pixels), line);
    corner.ry() += style.line_height;
  }
  return corner.y();
}

// Each bar on its side has room for its name, and so has each row of a heat map that is not huge.
int least_plot_height(const ChartData& data, const Marks& marks, const Look& look) {
  constexpr int kRoomForAxis = 56;
  constexpr size_t kMostNamedRows = 48;
  const size_t rows = marks.form == Form::Rows ? data.x_values.size() : marks.rows.size();
  const int for_rows = kRoomForAxis + 16 * static_cast<int>(marks.rows.size() > kMostNamedRows ? 0 : rows);
  if (look.medium != Medium::Column) {
    return std::max(kLeastPlotHeight, for_rows);
  }
  return rows > 0 && marks.rows.size() <= kMostNamedRows ? std::max(for_rows, 130) : kColumnPlotHeight;
}

bool has_intervals(const ChartData& data) {
  return std::ranges::any_of(data.series, [](const ChartSeries& series) {
    return !series.hidden && std::ranges::any_of(series.points, [](const ChartPoint& point) {
      return point.confidence && point.confidence->low < point.confidence->high;
    });
  });
}

}  // namespace

Captions::Captions(const ChartData& data, const Marks& marks, const Look& look)
    : title_(look.medium == Medium::Column ? QString() : qt(data.title).simplified()),
      subtitle_(qt(data.subtitle).simplified()),
      legend_(data, marks.bars_are_dots ? Form::Dots : marks.form, look),
      look_(look),
      margin_(look.medium == Medium::Column ? 3 : 14),
      least_plot_height_(least_plot_height(data, marks, look)) {
  if (marks.form != Form::Cells && has_intervals(data)) {
    subtitle_ += marks.form == Form::Lines ? " · bands are 95% intervals" : " · whiskers are 95% intervals";
  }
  if (!look.notes) {
    return;
  }
  for (const std::string& note : data.notes) {
    notes_ << qt(note).simplified();
  }
  for (size_t hint = 0; look.medium == Medium::Window && hint < data.hints.size(); ++hint) {
    notes_ << qt(data.hints[hint]).simplified();
  }
  if (marks.off_scale > 0) {
    notes_ << "Not shown on a log scale: " + counted(marks.off_scale, "value") + " of zero or less.";
  }
}

int Captions::heading_height(int width) const {
  return margin_ + height_of(title_, kTitle, inner(width)) +
         height_of(subtitle_, subtitle_style(look_), inner(width));
}

int Captions::notes_height(int width) const {
  int height = std::max(margin_ - kGap, 3);
  for (const QString& note : notes_) {
    height += height_of(note, kNote, inner(width));
  }
  return height;
}

std::vector<Legend::Layout> Captions::legends_beside(int width) const {
  const int room = std::min(static_cast<int>(kMostLegendShare * width), width - kLeastWidthBesideLegend);
  std::vector<Legend::Layout> layouts;
  for (int columns = 1; columns <= std::ssize(legend_.entries()); ++columns) {
    Legend::Layout layout = legend_.in_columns(columns, width);
    if (layout.size.width() > room) {
      break;
    }
    layouts.push_back(std::move(layout));
  }
  return layouts;
}

int Captions::height_for(int width) const {
  int body = least_plot_height_;
  if (!legend_.entries().empty()) {
    body = std::max(body, look_.medium == Medium::Column ? 0 : kLeastHeightOverLegend) +
           legend_.within(inner(width)).size.height() + kGap;
  }
  for (const Legend::Layout& layout : legends_beside(width)) {
    body = std::min(body, std::max(least_plot_height_, layout.size.height() + 2 * kGap));
  }
  return heading_height(width) + body + notes_height(width);
}

// The legend goes beside the plot in as few columns as will do, or else under it.
Captions::Layout Captions::lay_out(QSize size) const {
  const int top = heading_height(size.width());
  const int side = std::max(margin_ - kGap, 0);
  Layout layout{.notes_top = size.height() - notes_height(size.width())};
  layout.plot = QRect(side, top, size.width() - 2 * side, layout.notes_top - top - 2);
  if (legend_.entries().empty()) {
    return layout;
  }
  const std::vector<Legend::Layout> beside = legends_beside(size.width());
  const auto fitting = std::ranges::find_if(beside, [&](const Legend::Layout& legend) {
    return legend.size.height() + 2 * kGap <= layout.notes_top - top;
  });
  const Legend::Layout legend = fitting != beside.end() ? *fitting : legend_.within(inner(size.width()));
  QPoint corner;
  if (fitting != beside.end()) {
    corner = {size.width() - margin_ - legend.size.width(), top + kGap};
    layout.plot.setRight(corner.x() - kGap);
  } else {
    corner = {(size.width() - legend.size.width()) / 2, layout.notes_top - legend.size.height() - 3};
    layout.plot.setBottom(corner.y() - 4);
  }
  for (const QRect& cell : legend.cells) {
    layout.legend.push_back(cell.translated(corner));
  }
  return layout;
}

void Captions::paint(QPainter& painter, const Layout& layout, int width) const {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(look_.theme->text);
  int y = draw_wrapped(painter, title_, kTitle, {margin_, margin_ - 2}, inner(width));
  painter.setPen(look_.theme->muted);
  draw_wrapped(painter, subtitle_, subtitle_style(look_), {margin_, y}, inner(width));
  y = layout.notes_top;
  for (const QString& note : notes_) {
    y = draw_wrapped(painter, note, kNote, {margin_, y}, inner(width));
  }
  legend_.paint(painter, layout.legend);
  painter.restore();
}

}  // namespace mulbench::ui
