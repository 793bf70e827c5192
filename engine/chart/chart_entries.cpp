#include "engine/chart/chart_entries.h"

#include <numeric>

#include "engine/chart/chart_kinds.h"
#include "engine/errors.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

// Points mostly list their metrics in the same order, so `hint` keeps where this one was last time.
const Measurement* find_near(const PointResult& result, const std::string& metric, size_t& hint) {
  if (hint < result.measurements.size() && result.measurements[hint].metric == metric) {
    return &result.measurements[hint];
  }
  const Measurement* found = result.find(metric);
  hint = found != nullptr ? found - result.measurements.data() : hint;
  return found;
}

class Collector {
 public:
  Collector(const RunIndex& index, const ChartSpec& spec)
      : index_(index),
        study_(index.study()),
        spec_(spec),
        metrics_(metrics_of(study_, spec)),
        hints_(metrics_.size()),
        found_{index, spec, index.axis_number(spec.x_axis), index.axis_number(spec.series_axis)} {}

  ChartEntries collect() {
    const std::vector<uint32_t> rows = rows_within(index_, spec_.only);
    for (const AxisColumn& column : index_.columns()) {
      found_.taken.push_back(spec_.only.empty() ? column.taken : column.taken_in(rows));
    }
    found_.entries.reserve(rows.size() + study_.literature.figures.size());
    found_.planned_x.resize(index_.columns()[found_.x_axis].values.size() + 1);
    for (const uint32_t row : rows) {
      add_point(row);
    }
    for (size_t figure = 0; figure < study_.literature.figures.size(); ++figure) {
      add_figure(index_.point_count() + figure);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool needs_x() const { return traits_of(spec_.kind).has_x_axis; }

  uint32_t table_number(const SourceTable& table) {
    const auto [found, is_new] = tables_.try_emplace(table, found_.tables.size());
    if (is_new) {
      found_.tables.push_back(table);
    }
    return found->second;
  }

  void keep(ChartEntry entry) {
    if (needs_x() && found_.code(entry, found_.x_axis) == kAbsent) {
      found_.off_axis += found_.is_figure(entry) ? 0 : 1;
      return;
    }
    if (spec_.kind == ChartKind::Stacked) {
      entry.y = std::accumulate(entry.values.begin(), entry.values.end(), 0.0);
      entry.confidence.reset();
    }
    found_.entries.push_back(std::move(entry));
  }

  void add_point(uint32_t row) {
    const PointResult& result = index_.result_at(row);
    found_.tally.add(result.status);
    if (result.status != Status::Skipped) {
      found_.planned_x[index_.columns()[found_.x_axis].codes[row]] = true;
    }
    const Measurement* first = find_near(result, metrics_.front()->name, hints_.front());
    if (first == nullptr) {
      return;
    }
    ChartEntry entry{.row = row,
                     .origin = first->origin,
                     .y = first->value,
                     .confidence = first->confidence,
                     .disturbed = result.is_disturbed(*first)};
    if (entry.origin == Origin::Imported || entry.origin == Origin::Published) {
      entry.kind = SeriesKind::Imported;
      entry.table = table_number({imported_source(result)});
    }
    if (!needs_x()) {
      entry.values.resize(metrics_.size(), first->value);
    }
    for (size_t metric = 1; metric < metrics_.size(); ++metric) {
      const Measurement* other = find_near(result, metrics_[metric]->name, hints_[metric]);
      if (other == nullptr) {
        return;
      }
      entry.values[metric] = other->value;
      entry.disturbed = entry.disturbed || result.is_disturbed(*other);
      if (other->origin == Origin::Emulated) {
        entry.origin = Origin::Emulated;
      } else if (entry.kind == SeriesKind::Ours) {
        found_.other_origins.insert(other->origin);
      }
    }
    keep(std::move(entry));
  }

  // A figure belongs beside the runs if they cover its point. Its strategy need not have been run, and
  // along a numeric x axis it may fall between two of ours.
  [[nodiscard]] bool is_covered(uint32_t row) const {
    for (size_t number = 0; number < study_.axes.size(); ++number) {
      const Axis& axis = study_.axes[number];
      const AxisColumn& column = index_.columns()[number];
      const std::vector<Code>& taken = found_.taken[number];
      const Code code = column.codes[row];
      if (code == kAbsent || (names_peers(axis) && !index_.figure_at(row).peer.empty())) {
        continue;
      }
      bool covered = std::ranges::binary_search(taken, code);
      if (axis.name == kStrategyAxis) {
        const auto only = spec_.only.find(kStrategyAxis);
        covered = only == spec_.only.end() || std::ranges::count(only->second, column.value(code)) > 0;
      } else if (number == found_.x_axis && axis.range && needs_x()) {
        covered = !taken.empty() && taken.front() <= code && code <= taken.back();
      } else if (taken.empty() && axis.applies_when.empty()) {  // an imported table left it out
        covered = axis.defaults == std::vector{column.value(code)};
      }
      if (!covered) {
        return false;
      }
    }
    return true;
  }

  // This only feeds a hint, so in a large run a sample of the points will do.
  bool has_ours(const std::string& metric) {
    constexpr size_t kSample = 2000;
    const auto [known, is_new] = has_ours_.try_emplace(metric, false);
    const size_t stride = index_.point_count() / kSample | 1U;
    for (size_t row = 0; is_new && !known->second && row < index_.point_count(); row += stride) {
      known->second = index_.result_at(row).find(metric) != nullptr;
    }
    return known->second;
  }

  // The same source's figure in another metric, from the same platform and table if there is a choice.
  [[nodiscard]] const Figure* companion(const Figure& figure, const std::string& metric) const {
    const auto closeness = [&](const Figure& other) {
      return std::tuple(other.point == figure.point, other.platform == figure.platform,
                        other.source == figure.source);
    };
    const Figure* best = nullptr;
    for (const Figure& other : study_.literature.figures) {
      if (other.metric == metric && other.paper == figure.paper && other.peer == figure.peer &&
          (includes(other.point, figure.point) || includes(figure.point, other.point)) &&
          (best == nullptr || closeness(other) > closeness(*best))) {
        best = &other;
      }
    }
    return best;
  }

  void add_figure(uint32_t row) {
    const Figure& figure = index_.figure_at(row);
    const Paper* paper = study_.literature.find_paper(figure.paper);
    if (!(paper != nullptr ? spec_.show_published : spec_.show_peers) || !is_covered(row)) {
      return;
    }
    const SeriesKind kind = paper != nullptr ? SeriesKind::Published : SeriesKind::Peer;
    if (figure.metric != metrics_.front()->name) {
      if (needs_x() && has_ours(figure.metric)) {
        add_once(found_.other_metrics[kind], figure.metric);
      }
      return;
    }
    ChartEntry entry{row, 0, kind, figure.origin, figure.same_platform, figure.value};
    for (size_t metric = 0; !needs_x() && metric < metrics_.size(); ++metric) {
      const Figure* other = metric == 0 ? &figure : companion(figure, metrics_[metric]->name);
      if (other == nullptr) {
        return;
      }
      entry.values.push_back(other->value);
      entry.same_platform = entry.same_platform && other->same_platform;
    }
    if (!entry.same_platform && spec_.baseline.empty() && spec_.kind != ChartKind::Scatter) {
      found_.has_other_platform = true;
      return;
    }
    entry.table = table_number({paper != nullptr ? paper->short_name : figure.peer, figure.source});
    keep(std::move(entry));
  }

  const RunIndex& index_;
  const StudyDescription& study_;
  const ChartSpec& spec_;
  std::vector<const Metric*> metrics_;
  std::vector<size_t> hints_;
  std::map<SourceTable, uint32_t> tables_;
  std::map<std::string, bool> has_ours_;
  ChartEntries found_;
};

}  // namespace

std::vector<const Metric*> metrics_of(const StudyDescription& study, const ChartSpec& spec) {
  std::vector<const Metric*> metrics;
  if (spec.kind == ChartKind::Stacked) {
    if (spec.parts.empty()) {
      throw UsageError("stacked bars need the metrics to add up");
    }
    for (const std::string& part : spec.parts) {
      add_once(metrics, &study.metric(part));
    }
    return metrics;
  }
  metrics.push_back(&study.metric(spec.metric));
  if (spec.kind == ChartKind::Scatter) {
    metrics.push_back(&study.metric(spec.x_metric));
  }
  return metrics;
}

std::vector<uint32_t> rows_within(const RunIndex& index, const Condition& only) {
  std::vector<uint32_t> rows(index.point_count());
  std::iota(rows.begin(), rows.end(), 0);
  for (const auto& [name, values] : only) {
    const AxisColumn& column = index.columns()[index.axis_number(name)];
    const std::set<Value> wanted(values.begin(), values.end());
    std::vector<bool> passes{true};
    for (const Value& value : column.values) {
      passes.push_back(wanted.contains(value));
    }
    std::erase_if(rows, [&](uint32_t row) { return !passes[column.codes[row]]; });
  }
  return rows;
}

ChartEntries collect_entries(const RunIndex& index, const ChartSpec& spec) {
  return Collector(index, spec).collect();
}

}  // namespace mulbench
