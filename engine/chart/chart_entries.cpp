#include "engine/chart/chart_entries.h"

#include "engine/lists.h"

namespace mulbench {
namespace {

std::string our_source(const Run& run, const PointResult& result) {
  std::string source = fmt::format("mulbench run {}", run.header.id);
  for (const char* fact : {"simulator", "device"}) {
    if (result.environment.contains(fact)) {
      source += ", " + result.environment.at(fact);
    }
  }
  return source;
}

class Collector {
 public:
  Collector(const Run& run, const ChartSpec& spec)
      : run_(run),
        study_(run.study),
        spec_(spec),
        metric_(study_.metric(spec.metric)),
        x_axis_(study_.axis(spec.x_axis)),
        values_(values_by_axis(run)) {}

  ChartEntries collect() {
    collect_ours();
    collect_figures();
    if (!spec_.baseline.empty()) {
      divide_by_baseline();
    }
    return std::move(found_);
  }

 private:
  void collect_ours() {
    for (size_t position = 0; position < run_.points.size(); ++position) {
      const PointResult& result = run_.points[position];
      const Measurement* measurement = result.find(metric_.name);
      if (measurement == nullptr) {
        continue;
      }
      if (!result.point.contains(x_axis_.name)) {
        ++found_.off_axis;
        continue;
      }
      found_.entries.push_back({SeriesKind::Ours,
                                "",
                                result.point,
                                {.y = measurement->value,
                                 .confidence = measurement->confidence,
                                 .origin = measurement->origin,
                                 .where = study_.arguments_for(result.point),
                                 .source = our_source(run_, result),
                                 .position = position}});
    }
  }

  // A figure belongs beside the run if the run covers its point. Its strategy need not have been run, and
  // along a numeric x axis it may fall between two of ours.
  [[nodiscard]] bool is_covered(const Figure& figure) const {
    return std::ranges::all_of(figure.point, [&](const auto& coordinate) {
      const auto& [name, value] = coordinate;
      const std::vector<Value>& values = values_.at(name);
      if (name == x_axis_.name && x_axis_.range) {
        return !values.empty() && values.front() <= value && value <= values.back();
      }
      return name == kStrategyAxis || index_of(values, value) < values.size();
    });
  }

  [[nodiscard]] bool has_ours(const std::string& metric) const {
    return std::ranges::any_of(run_.points,
                               [&](const PointResult& result) { return result.find(metric) != nullptr; });
  }

  void collect_figures() {
    for (const Figure& figure : study_.literature.figures) {
      const Paper* paper = study_.literature.find_paper(figure.paper);
      const bool wanted = paper != nullptr ? spec_.show_published : spec_.show_peers;
      if (!wanted || !is_covered(figure)) {
        continue;
      }
      const SeriesKind kind = paper != nullptr ? SeriesKind::Published : SeriesKind::Peer;
      if (figure.metric != metric_.name) {
        if (has_ours(figure.metric)) {
          add_once(found_.other_metrics[kind], figure.metric);
        }
        continue;
      }
      if (!figure.same_platform && spec_.baseline.empty()) {
        found_.has_other_platform = true;
        continue;
      }
      // A peer has no strategy of ours, so on that axis it stands under its own name.
      const Point point =
          paper != nullptr ? figure.point : overridden(figure.point, {{kStrategyAxis, figure.peer}});
      if (!point.contains(x_axis_.name)) {
        continue;
      }
      const std::string source = paper != nullptr ? paper->citation + ", " + figure.source : figure.source;
      std::vector<std::string> about{source, figure.platform, figure.note};
      std::erase(about, "");
      found_.entries.push_back({kind,
                                paper != nullptr ? paper->short_name : figure.peer,
                                point,
                                {.y = figure.value,
                                 .origin = figure.origin,
                                 .where = study_.arguments_for(figure.point),
                                 .source = joined(about, ". ")},
                                figure.source});
      add_once(found_.sources[kind], paper != nullptr ? source : fmt::format("{} ({})", figure.peer, source));
    }
  }

  void divide_by_baseline() {
    std::map<std::tuple<std::string, std::string, Point>, ChartPoint> by_point;
    for (const ChartEntry& entry : found_.entries) {
      by_point[{entry.owner, entry.table, entry.point}] = entry.drawn;
    }
    Point fixed;  // for the axes that apply to the baseline and not to the point
    for (const auto& [name, values] : values_) {
      if (values.size() == 1) {
        fixed[name] = values.front();
      }
    }
    std::vector<ChartEntry> divided;
    for (ChartEntry& entry : found_.entries) {
      Point point = overridden(entry.point, spec_.baseline);
      point = entry.kind == SeriesKind::Ours ? with_defaults(study_, overridden(fixed, point)) : point;
      const auto found = by_point.find({entry.owner, entry.table, point});
      if (found == by_point.end() || found->second.y == 0) {
        ++found_.without_baseline;
        continue;
      }
      const ChartPoint& baseline = found->second;
      ChartPoint& drawn = entry.drawn;
      drawn.y /= baseline.y;
      drawn.origin = baseline.origin == Origin::Emulated || baseline.origin == Origin::Modelled
                         ? baseline.origin
                         : drawn.origin;
      if (drawn.confidence && baseline.confidence && baseline.confidence->low > 0 && point != entry.point) {
        drawn.confidence = {drawn.confidence->low / baseline.confidence->high,
                            drawn.confidence->high / baseline.confidence->low};
      } else {
        drawn.confidence.reset();
      }
      divided.push_back(std::move(entry));
    }
    found_.entries = std::move(divided);
  }

  const Run& run_;
  const StudyDescription& study_;
  const ChartSpec& spec_;
  const Metric& metric_;
  const Axis& x_axis_;
  Condition values_;
  ChartEntries found_;
};

}  // namespace

ChartEntries collect_entries(const Run& run, const ChartSpec& spec) {
  return Collector(run, spec).collect();
}

Condition values_by_axis(const Run& run) {
  Condition values;
  for (const Axis& axis : run.study.axes) {
    values[axis.name] = run.values_of(axis);
  }
  return values;
}

}  // namespace mulbench
