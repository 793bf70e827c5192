#include "app/ui/chart/page.h"

#include <algorithm>

#include <QFontMetrics>

#include "app/ui/chart/lettering.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

namespace {

constexpr int kLeastKeyHeight = 16;

}  // namespace

Page::Page(const ChartFigure& figure, int full_width)
    : margin(figure.look.medium == Medium::Column ? 3 : 12),
      width(full_width - 2 * margin),
      icon(figure.kind->sample != Sample::Line ? 20 : (figure.look.medium == Medium::Column ? 28 : 38),
           kLeastKeyHeight),
      figure_(figure),
      panel_height_(figure.least_panel_height(width)),
      words_height_(2 * margin + 3 * kSpacing) {
  const Theme& theme = *figure.look.theme;
  const bool is_column = figure.look.medium == Medium::Column;
  add(above, {figure.title, chart_font(is_column ? 13 : 16, true), theme.text});
  add(above, {figure.subtitle, chart_font(is_column ? kLabelFontPixels : kAxisFontPixels), theme.muted});
  add(below, {figure.caption, chart_font(kAxisFontPixels), theme.text});
  add(below, {figure.notes.join(QChar::LineSeparator), chart_font(kLabelFontPixels), theme.muted});
  const QFont font = chart_font(kAxisFontPixels);
  const int room =
      (figure.spec.edits.legend == "auto" || figure.spec.edits.legend == "below" ? width : width / 2) -
      icon.width() - kKeyPadding;
  for (const LegendKey& key : figure.keys) {
    const QSize text =
        QFontMetrics(font).size(0, key_labels.emplace_back(wrap(qt(key.label).simplified(), font, room - 2)));
    key_sizes.emplace_back(icon.width() + kKeyPadding + text.width() + 2,
                           std::max(text.height(), kLeastKeyHeight));
  }
}

bool Page::has_legend_inside() const {
  return figure_.spec.edits.legend.find('-') != std::string::npos;
}

Page::LegendShape Page::legend_for(int height) const {
  constexpr int kLeastWidthBesideLegend = 420;
  const std::string& place = figure_.spec.edits.legend;
  if (has_legend_inside() || key_sizes.empty()) {
    return in_columns(1);
  }
  const int room = place == "below" ? 0 : std::min(width * 46 / 100, width - kLeastWidthBesideLegend);
  for (int columns = 1; columns <= std::ssize(key_sizes) && in_columns(columns).size.width() <= room;
       ++columns) {
    if (const LegendShape beside = in_columns(columns, true);
        beside.size.height() + words_height_ <= height) {
      return beside;
    }
  }
  int columns = place == "right" ? 1 : 8;
  while (columns > 1 && in_columns(columns).size.width() > width) {
    --columns;
  }
  return in_columns(columns, place == "right");
}

int Page::panel_columns(const LegendShape& legend) const {
  return figure_.columns(width - (legend.is_beside ? legend.size.width() : 0));
}

// With the legend where it would go in a picture of this height.
int Page::height_needed(int height) const {
  const LegendShape legend = legend_for(height);
  const int columns = panel_columns(legend);
  const int plots = (static_cast<int>(figure_.panels.size()) + columns - 1) / columns * panel_height_;
  if (has_legend_inside()) {
    return words_height_ + std::max(plots, legend.size.height() + 80);
  }
  return words_height_ +
         (legend.is_beside ? std::max(plots, legend.size.height()) : plots + legend.size.height() + kSpacing);
}

void Page::add(std::vector<Words>& list, Words words) {
  if (!words.text.isEmpty()) {
    words.text = wrap(words.text, words.font, width - 4);
    words_height_ += QFontMetrics(words.font).size(0, words.text).height() + kSpacing;
    list.push_back(std::move(words));
  }
}

Page::LegendShape Page::in_columns(int columns, bool is_beside) const {
  const size_t rows = (key_sizes.size() + columns - 1) / columns;
  LegendShape shape{static_cast<int>(rows), {0, 0}, is_beside};
  for (size_t first = 0; first < key_sizes.size(); first += rows) {
    const auto column = std::span(key_sizes).subspan(first, std::min(rows, key_sizes.size() - first));
    shape.size.rwidth() +=
        std::ranges::max(column, {}, &QSize::width).width() + (first == 0 ? 0 : kKeyColumnGap);
  }
  for (size_t row = 0; row < rows; ++row) {
    int tallest = 0;
    for (size_t key = row; key < key_sizes.size(); key += rows) {
      tallest = std::max(tallest, key_sizes[key].height());
    }
    shape.size.rheight() += tallest + 1;
  }
  return shape;
}

int Page::least_height() const {
  int height = words_height_ + panel_height_;
  while (height_needed(height) > height) {
    height = std::min(height_needed(height), height + 2 * kLeastKeyHeight);
  }
  return height;
}

}  // namespace mulbench::ui
