#include "app/ui/chart/legend.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

#include "app/ui/chart/lettering.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr int kFontPixels = 12;
constexpr int kLineHeight = 15;
constexpr int kRowGap = 2;
constexpr int kKeyLabelGap = 6;
constexpr int kColumnGap = 10;

// Bars that each stand over their own name need no legend.
bool repeats_the_axis(const ChartData& data) {
  return std::ranges::all_of(data.series, [&](const ChartSeries& series) {
    return series.hidden || (series.points.size() == 1 &&
                             series.label == abbreviated(data.x_values.at(series.points.front().x_index)));
  });
}

}  // namespace

Legend::Legend(const ChartData& data, Form form, const Look& look) : form_(form), theme_(look.theme) {
  const bool in_window = look.medium == Medium::Window;
  if (form == Form::Cells || (form == Form::Bars && !in_window && repeats_the_axis(data))) {
    return;
  }
  sample_width_ = form != Form::Lines ? 20 : (look.medium == Medium::Column ? 28 : 38);
  const QFontMetricsF font(chart_font(kFontPixels));
  const std::vector<SeriesStyle> full = styles_of(data, form, look);
  const std::vector<SeriesStyle> small = styles_of(data, form, look, 0.8);
  for (size_t number = 0; number < data.series.size(); ++number) {
    const ChartSeries& series = data.series[number];
    if (in_window || !series.hidden) {
      const QString label = qt(series.label).simplified();
      const int width = sample_width_ + kKeyLabelGap + qCeil(font.horizontalAdvance(label)) + 2;
      entries_.push_back({number, label, width, series.hidden,
                          (series.kind == SeriesKind::Published ? small : full)[number]});
    }
  }
}

Legend::Layout Legend::in_columns(int columns, int most_width) const {
  const size_t rows = (entries_.size() + columns - 1) / columns;
  Layout layout;
  int x = 0;
  for (size_t first = 0; first < entries_.size(); first += rows) {
    const auto column = std::span(entries_).subspan(first, std::min(rows, entries_.size() - first));
    const int width = std::min(std::ranges::max_element(column, {}, &Entry::width)->width, most_width);
    int y = 0;
    for (const Entry& entry : column) {
      const qsizetype lines =
          entry.width <= width
              ? 1
              : wrap(entry.label, chart_font(kFontPixels), width - sample_width_ - kKeyLabelGap).size();
      y += layout.cells.emplace_back(x, y, width, static_cast<int>(lines) * kLineHeight + kRowGap).height();
    }
    layout.size = layout.size.expandedTo({x + width, y});
    x += width + kColumnGap;
  }
  return layout;
}

Legend::Layout Legend::within(int width) const {
  constexpr int kMostColumns = 8;
  for (int columns = kMostColumns; columns > 1; --columns) {
    if (Layout layout = in_columns(columns, width); layout.size.width() <= width) {
      return layout;
    }
  }
  return in_columns(1, width);
}

void Legend::paint_sample(QPainter& painter, const SeriesStyle& style, QPointF centre) const {
  const QPointF reach(sample_width_ / 2.0, 0);
  if (form_ == Form::Bars || form_ == Form::Rows) {
    draw_bar(painter, style, QRectF(centre - reach - QPointF(0, 6), QSizeF(sample_width_, 12)));
    return;
  }
  if (form_ == Form::Lines && style.line.style() != Qt::NoPen) {
    painter.setPen(style.line);
    painter.drawLine(centre - reach, centre + reach);
  }
  draw_marker(painter, style, centre);
}

void Legend::paint(QPainter& painter, const std::vector<QRect>& cells) const {
  for (size_t number = 0; number < entries_.size(); ++number) {
    const Entry& entry = entries_[number];
    const QRect& cell = cells[number];
    painter.setOpacity(entry.hidden ? 0.25 : 1);
    paint_sample(painter, entry.style, cell.topLeft() + QPointF(sample_width_ / 2.0, 8));
    painter.setOpacity(1);
    QFont font = chart_font(kFontPixels);
    font.setStrikeOut(entry.hidden);
    painter.setFont(font);
    painter.setPen(entry.hidden ? theme_->muted : theme_->text);
    QPoint start = cell.topLeft() + QPoint(sample_width_ + kKeyLabelGap, kFontPixels);
    for (const QString& line : wrap(entry.label, font, cell.width() - sample_width_ - kKeyLabelGap)) {
      painter.drawText(start, line);
      start.ry() += kLineHeight;
    }
  }
}

}  // namespace mulbench::ui
