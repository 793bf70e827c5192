#include "engine/chart/chart_edits.h"

#include <algorithm>

#include "engine/chart/chart_data.h"
#include "engine/support/json_fields.h"
#include "engine/support/lists.h"

namespace mulbench {

MULBENCH_FIELDS(SeriesEdit, label, colour, marker, line)  // NOLINT: the library's macros

namespace {

constexpr std::array<std::pair<const char*, std::optional<std::string> ChartEdits::*>, 4> kWords{
    {{"title", &ChartEdits::title},
     {"x_label", &ChartEdits::x_label},
     {"y_label", &ChartEdits::y_label},
     {"caption", &ChartEdits::caption}}};

std::string uncredited(const std::string& text, const ChartSeries& series) {
  return text.substr(0, text.size() - (text.ends_with(series.credit) ? series.credit.size() : 0));
}

bool is_whole_name(const ChartSeries& series, const std::string& text) {
  const std::array names{series.name, series.usual_label};
  return std::ranges::any_of(
      names, [&](const std::string& name) { return text == name || text == uncredited(name, series); });
}

void follow_with_ticks(const ChartEdits& edits, ChartData& chart) {
  std::vector<size_t> order;
  for (const ChartSeries& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      const std::string label = uncredited(series.label, series);
      const std::string ending = series.variant_label.empty() ? "" : ", " + series.variant_label;
      if (series.label != series.usual_label && label.ends_with(ending)) {
        chart.x_values[point.x_index] = label.substr(0, label.size() - ending.size());
      }
      if (place_in_order(edits, series) < edits.order.size()) {
        add_once(order, point.x_index);
      }
    }
  }
  std::vector<Value> ticks;
  for (size_t index = 0; index < chart.x_values.size(); ++index) {
    add_once(order, index);
    ticks.push_back(chart.x_values[order[index]]);
  }
  chart.x_values = std::move(ticks);
  for (ChartSeries& series : chart.series) {
    for (ChartPoint& point : series.points) {
      point.x_index = index_of(order, point.x_index);
      point.x = static_cast<double>(point.x_index);
    }
  }
}

}  // namespace

ChartEdits ChartEdits::without_words() const {
  return {.legend = legend, .bar_values = bar_values, .order = order, .series = series};
}

std::string to_text(const ChartEdits& edits) {
  Json fields{{"legend", edits.legend},
              {"bar_values", edits.bar_values},
              {"order", edits.order},
              {"series", edits.series}};
  for (const auto& [name, words] : kWords) {
    if (const std::optional<std::string>& text = edits.*words) {
      fields[name] = *text;
    }
  }
  return fields.dump(-1, ' ', false, Json::error_handler_t::replace);
}

ChartEdits edits_from_text(const std::string& text) {
  try {
    const Json fields = Json::parse(text);
    ChartEdits edits;
    read_field(fields, "legend", edits.legend);
    read_field(fields, "bar_values", edits.bar_values);
    read_field(fields, "order", edits.order);
    read_field(fields, "series", edits.series);
    for (const auto& [name, words] : kWords) {
      if (fields.contains(name)) {
        edits.*words = fields.at(name).get<std::string>();
      }
    }
    return edits;
  } catch (const Json::exception&) {
    return {};
  }
}

bool is_called(const ChartSeries& series, const std::string& text) {
  return is_whole_name(series, text) || series.name.starts_with(text + ", ") ||
         series.usual_label.starts_with(text + ", ");
}

// The map has a first part before the whole name, so the more exact edit has the last word.
void edit_series(const ChartEdits& edits, ChartSeries& series) {
  series.usual_label = series.label;
  for (const auto& [name, edit] : edits.series) {
    if (!is_called(series, name)) {
      continue;
    }
    for (const auto field : {&SeriesEdit::colour, &SeriesEdit::marker, &SeriesEdit::line}) {
      series.style.*field = (edit.*field).empty() ? series.style.*field : edit.*field;
    }
    if (!edit.label.empty()) {
      const bool keeps_variant = !is_whole_name(series, name) && !series.variant_label.empty();
      series.label =
          uncredited(edit.label, series) + (keeps_variant ? ", " + series.variant_label : "") + series.credit;
    }
  }
}

size_t place_in_order(const ChartEdits& edits, const ChartSeries& series) {
  const size_t exact = index_of(edits.order, series.name);
  return exact < edits.order.size()
             ? exact
             : std::ranges::find_if(
                   edits.order, [&](const std::string& name) { return is_called(series, name); }) -
                   edits.order.begin();
}

void arrange_series(const ChartEdits& edits, ChartData& chart) {
  sort_if_needed(chart.series, [&](const ChartSeries& series) { return place_in_order(edits, series); });
  if (chart.ticks_name_series && !chart.x_is_numeric) {
    follow_with_ticks(edits, chart);
  }
}

}  // namespace mulbench
