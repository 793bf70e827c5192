#include "engine/run/run_export.h"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/core.h>

#include "engine/json.h"
#include "engine/run/provenance.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

Cell cell_of(const Point& point, const std::string& axis) {
  const auto found = point.find(axis);
  return found == point.end() ? Cell{}
                              : std::visit([](const auto& held) { return Cell(held); }, found->second);
}

std::string spread_key(const std::string& metric) {
  return "samples of " + metric;
}

std::optional<Spread> spread_of(const PointResult& result, const Measurement& measurement) {
  if (!measurement.samples.empty()) {
    const auto [min, max] = std::ranges::minmax(measurement.samples);
    return Spread{static_cast<int64_t>(measurement.samples.size()), {min, max}};
  }
  const auto kept = result.evidence.find(spread_key(measurement.metric));
  if (kept == result.evidence.end()) {
    return std::nullopt;
  }
  std::istringstream text(kept->second);
  text.imbue(std::locale::classic());
  Spread spread;
  std::string word;
  text >> spread.count >> word >> spread.range.low >> word >> spread.range.high;
  return text ? std::optional(spread) : std::nullopt;
}

std::vector<Cell> measurement_cells(const Run& run, const PointResult& result,
                                    const Measurement& measurement) {
  const std::optional<Spread> spread = spread_of(result, measurement);
  const std::optional<Interval>& confidence = measurement.confidence;
  return {measurement.metric,
          measurement.value,
          run.study.metric(measurement.metric).unit,
          std::string(to_string(measurement.origin)),
          std::string(to_string(Status::Ok)),
          result.detail.empty() ? Cell{} : result.detail,
          spread ? spread->count : 0,
          spread ? spread->range.low : Cell{},
          spread ? spread->range.high : Cell{},
          confidence ? confidence->low : Cell{},
          confidence ? confidence->high : Cell{}};
}

void add_rows(Table& table, const Run& run, const std::vector<std::string>& axes, bool with_source) {
  for (const PointResult& result : run.points) {
    const auto add_row = [&](const std::vector<Cell>& rest) {
      std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{run.header.id, run.study.id});
      for (const std::string& axis : axes) {
        row.push_back(cell_of(result.point, axis));
      }
      row.insert(row.end(), rest.begin(), rest.end());
      row.resize(table.columns.size());
      if (with_source && result.environment.contains(kSourceFact)) {
        row.back() = result.environment.at(kSourceFact);
      }
    };
    if (result.status == Status::Ok) {
      for (const Measurement& measurement : result.measurements) {
        add_row(measurement_cells(run, result, measurement));
      }
    } else if (result.status != Status::Pending) {
      add_row({{}, {}, {}, {}, std::string(to_string(result.status)), result.detail});
    }
  }
}

template <typename CellOf>
void add_column(Table& table, const std::vector<const PointResult*>& finished, const std::string& name,
                std::string_view subheading, CellOf cell_of_point) {
  std::vector<Cell> cells;
  cells.reserve(finished.size());
  for (const PointResult* result : finished) {
    cells.push_back(cell_of_point(*result));
  }
  if (std::ranges::all_of(cells, [](const Cell& cell) { return cell == Cell{}; })) {
    return;
  }
  table.columns.push_back(name);
  table.subheadings.emplace_back(subheading);
  for (size_t row = 0; row < cells.size(); ++row) {
    table.rows[row].push_back(std::move(cells[row]));
  }
}

}  // namespace

Table long_table(const Run& run) {
  return long_table(std::array{&run});
}

Table long_table(std::span<const Run* const> runs) {
  std::vector<std::string> axes;  // a later release may have added some
  bool with_source = false;
  for (const Run* run : runs) {
    for (const Axis& axis : run->study.axes) {
      add_once(axes, axis.name);
    }
    with_source = with_source || std::ranges::any_of(run->points, [](const PointResult& result) {
                    return result.environment.contains(kSourceFact);
                  });
  }
  with_source = with_source && std::ranges::count(axes, kSourceFact) == 0;
  Table table{{"run", "study"}};
  table.columns.insert(table.columns.end(), axes.begin(), axes.end());
  table.columns.insert(table.columns.end(), {"metric", "value", "unit", "origin", "status", "detail",
                                             "samples", "min", "max", "ci_low", "ci_high"});
  if (with_source) {
    table.columns.emplace_back(kSourceFact);
  }
  for (const Run* run : runs) {
    add_rows(table, *run, axes, with_source);
  }
  return table;
}

void keep_spread(PointResult& result, const std::string& metric, const Spread& spread) {
  result.evidence[spread_key(metric)] =
      fmt::format("{} from {} to {}", spread.count, spread.range.low, spread.range.high);
}

Table wide_table(const Run& run, bool all_metrics) {
  std::vector<const PointResult*> finished;
  for (const PointResult& result : run.points) {
    if (result.status != Status::Pending) {
      finished.push_back(&result);
    }
  }
  Table table;
  table.rows.resize(finished.size());
  for (const Axis& axis : run.study.axes) {
    add_column(table, finished, axis.name, "",
               [&](const PointResult& result) { return cell_of(result.point, axis.name); });
  }
  for (const Division& division : divisions_of(run)) {
    if (division.varies()) {
      add_column(table, finished, division.axis.name, "",
                 [&](const PointResult& result) { return division.labels[&result - run.points.data()]; });
    }
  }
  for (const Metric& metric : run.study.metrics) {
    const bool checks_own_code =
        !run.sweep.code.empty() &&
        (metric.name == kCheckedInputs || metric.name == kSecretBranches || metric.name == kSecretAddresses);
    if (!metric.headline && !checks_own_code && !all_metrics && &metric != &run.study.metrics.front()) {
      continue;
    }
    const std::optional<Origin> origin = common_origin(run, metric.name);
    add_column(table, finished, metric.name, origin ? to_string(*origin) : "",
               [&](const PointResult& result) -> Cell {
                 const Measurement* measurement = result.find(metric.name);
                 if (measurement == nullptr) {
                   return {};
                 }
                 if (origin) {
                   return measurement->value;
                 }
                 return fmt::format("{} ({})", format_number(measurement->value),
                                    to_string(measurement->origin));
               });
  }
  add_column(table, finished, "status", "",
             [](const PointResult& result) { return std::string(to_string(result.status)); });
  add_column(table, finished, "detail", "",
             [](const PointResult& result) { return result.detail.empty() ? Cell{} : result.detail; });
  return table;
}

std::string to_json_document(const Run& run) {
  std::string text = fmt::format(
      "{{\n\"format\": \"{}\",\n\"version\": {},\n\"run\": {},\n\"sweep\": {},\n\"study\": "
      "{},\n\"points\": [",
      kRunFormat, kRunFormatVersion, to_line(encode(run.header)), to_line(encode(run.sweep)),
      to_line(encode(run.study)));
  // A point to a line: a large run is never held as one tree, and line tools work on it.
  for (const PointResult& result : run.points) {
    text += (&result == run.points.data() ? "\n" : ",\n") + to_line(encode(result));
  }
  return text + "\n]\n}\n";
}

std::string to_json_document(std::span<const Run* const> runs) {
  std::vector<std::string> documents;
  for (const Run* run : runs) {
    documents.push_back(to_json_document(*run));
  }
  return runs.size() == 1 ? documents[0] : "[\n" + joined(documents, ",\n") + "]\n";
}

std::optional<Origin> common_origin(const Run& run, std::string_view metric) {
  std::optional<Origin> origin;
  for (const PointResult& result : run.points) {
    if (const Measurement* measurement = result.find(metric)) {
      if (origin && origin != measurement->origin) {
        return std::nullopt;
      }
      origin = measurement->origin;
    }
  }
  return origin;
}

}  // namespace mulbench
