#include "engine/analysis/compare.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "engine/errors.h"
#include "engine/run/provenance.h"
#include "engine/suggest.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

// A modelled figure is a quotient, whose last digit depends on the order of the arithmetic.
constexpr double kRounding = 1 + 1e-14;

bool is_timing(const Measurement& measurement) {
  return measurement.origin == Origin::Measured || measurement.origin == Origin::Emulated;
}

// Where the value might lie. Exact counts vary only if the inputs do.
std::optional<Interval> spread_of(const Measurement& measurement, bool same_inputs) {
  if (measurement.confidence || is_timing(measurement)) {
    return measurement.confidence;
  }
  if (measurement.origin == Origin::Imported) {
    return std::nullopt;
  }
  if (same_inputs || measurement.samples.empty()) {
    return Interval{measurement.value, measurement.value};
  }
  const auto [low, high] = std::ranges::minmax(measurement.samples);
  return Interval{low, high};
}

// The factor by which two timings may differ for no reason in the code. On one machine, the yardstick's
// ranges show how far the machine itself has drifted.
double drift_between(const PointResult& first, const PointResult& second) {
  const auto fact = [](const Facts& facts, const char* name) {
    return facts.contains(name) ? facts.at(name) : "";
  };
  Interval before{};
  Interval after{};
  std::istringstream(fact(first.evidence, kYardstickFact)) >> before.low >> before.high;
  std::istringstream(fact(second.evidence, kYardstickFact)) >> after.low >> after.high;
  const bool comparable =
      before.low > 0 && after.low > 0 && fact(first.environment, "host") == fact(second.environment, "host");
  return kLeastDrift * (comparable ? std::max({1.0, before.high / after.low, after.high / before.low}) : 1);
}

void weigh(Difference& difference, const PointResult& first_point, const PointResult& second_point,
           bool same_inputs, const std::string& grows_with) {
  const Measurement& first = *difference.first;
  const Measurement& second = *difference.second;
  if ((first.origin == Origin::Emulated) != (second.origin == Origin::Emulated)) {
    return;
  }
  if (first.value != 0) {
    difference.ratio = second.value / first.value;
  }
  if (first_point.is_disturbed(first) || second_point.is_disturbed(second)) {
    difference.change = Change::Disturbed;
    return;
  }
  const Measurement* first_size = first_point.find(grows_with);
  const Measurement* second_size = second_point.find(grows_with);
  if (first_size != nullptr && second_size != nullptr && first_size->value != second_size->value) {
    return;
  }
  const std::optional<Interval> before = spread_of(first, same_inputs);
  const std::optional<Interval> after = spread_of(second, same_inputs);
  if (!before || !after) {
    difference.change = Change::NoiseUnknown;
    return;
  }
  // The ends of the two intervals against each other, which errs on the wide side.
  const bool varies = before->low < before->high || after->low < after->high;
  if (before->low > 0 && varies) {
    difference.interval = {after->low / before->high, after->high / before->low};
  }
  // A timed point's exact counts have intervals too, of no width.
  const bool timed =
      is_timing(first) || is_timing(second) || (varies && (first.confidence || second.confidence));
  const double margin = timed ? drift_between(first_point, second_point) : kRounding;
  const bool higher = after->low > before->high * margin;
  if (higher || after->high * margin < before->low) {
    difference.change =
        higher == (difference.metric->better == Better::Higher) ? Change::Better : Change::Worse;
  } else {
    const bool equal = std::abs(second.value - first.value) <= (kRounding - 1) * std::abs(first.value);
    difference.change = !timed && equal ? Change::Same : Change::WithinNoise;
  }
}

// An axis that each run holds at its own single value is the thing compared, and so are those that exist for
// only one of the two values.
std::set<std::string> compared_axes(const Run& first, const Run& second, std::vector<std::string>& across) {
  std::set<std::string> axes;
  for (const Axis& axis : first.study.axes) {
    const std::vector<Value> before = first.values_of(axis);
    const std::vector<Value> after = second.values_of(axis);
    if (before.size() > 1 || after.size() > 1 || before == after) {
      continue;
    }
    axes.insert(axis.name);
    if (!before.empty() && !after.empty()) {
      across.push_back(
          fmt::format("{}: {} against {}", axis.name, abbreviated(after[0]), abbreviated(before[0])));
    }
  }
  return axes;
}

bool is_lone_strategy(const Run& run, const Run& other) {
  const std::vector<Value> own = run.values_of(run.study.axis(kStrategyAxis));
  return own.size() == 1 && std::ranges::count(other.values_of(other.study.axis(kStrategyAxis)), own[0]) == 0;
}

Point without(Point point, const std::set<std::string>& axes) {
  std::erase_if(point, [&](const auto& entry) { return axes.contains(entry.first); });
  return point;
}

// What a point is matched by. An axis that the other run's release did not have counts only away from its
// default.
Point key_of(const Point& point, const std::set<std::string>& ignored, const Run& run, const Run& other) {
  Point key;
  for (const auto& [name, value] : point) {
    const auto axis = std::ranges::find(run.study.axes, name, &Axis::name);
    const bool is_new =
        axis != run.study.axes.end() && std::ranges::count(other.study.axes, name, &Axis::name) == 0;
    if (!ignored.contains(name) && !(is_new && axis->defaults_at(point) == std::vector{value})) {
      key.emplace(name, value);
    }
  }
  return key;
}

// "a", or "b against a" where both runs are divided and the two points are not alike.
void add_labels(Point& point, const Point& before, const Point& after) {
  point.insert(before.begin(), before.end());
  for (const auto& [axis, label] : after) {
    if (const auto [found, is_new] = point.emplace(axis, label); found->second != label) {
      found->second = fmt::format("{} against {}", to_string(label), to_string(found->second));
    }
  }
}

class FactChanges {
 public:
  void add(const Facts& before, const Facts& after) {
    for (const auto& [name, value] : before) {
      if (const auto other = after.find(name); other != after.end() && other->second != value) {
        changes_.try_emplace(name, value, other->second);
      }
    }
  }

  void report(std::vector<std::string>& warnings) const {
    for (const auto& [name, values] : changes_) {
      if (name == kBuildFact) {
        continue;  // the code's own hash says whether that matters
      }
      warnings.push_back(name == kCodeHashFact ? "The code that ran differs."
                                               : fmt::format("The environment differs in {}: {}, then {}.",
                                                             name, values.first, values.second));
    }
  }

 private:
  std::map<std::string, std::pair<std::string, std::string>> changes_;  // the first seen of each fact
};

Cell cell_of(std::optional<double> value) {
  return value ? Cell(*value) : Cell{};
}

}  // namespace

std::string_view to_string(Change change) {
  constexpr std::array kNames{"better",        "worse",          "same",    "within noise",
                              "noise unknown", "not comparable", kDisturbed};
  return kNames.at(static_cast<size_t>(change));
}

std::string RunComparison::summary() const {
  std::map<Change, size_t> counts;
  for (const Difference& difference : differences) {
    ++counts[difference.change];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size() + 1);
  if (broken > 0) {
    parts.push_back(fmt::format("{} now wrong or failed", broken));
  }
  for (const auto& [change, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, to_string(change)));
  }
  return parts.empty() ? "no metric in common" : joined(parts, ", ");
}

RunComparison compare_runs(const Run& first, const Run& second, const std::vector<std::string>& metrics) {
  if (first.study.id != second.study.id) {
    throw UsageError(fmt::format("run {} is of {} and run {} of {}: only runs of one study can be compared",
                                 first.header.id, first.study.id, second.header.id, second.study.id));
  }
  // Runs from two files may have one id.
  const auto name_of = [&](const Run* run) {
    const char* ordinal = run == &first ? "The first run" : "The second run";
    return first.header.id == second.header.id ? ordinal : fmt::format("Run {}", run->header.id);
  };
  RunComparison comparison;
  const std::set<std::string> compared = compared_axes(first, second, comparison.across);
  // A run of one new strategy is set against each strategy of the other.
  const bool first_is_lone = !compared.contains(kStrategyAxis) && is_lone_strategy(first, second);
  const bool is_lone =
      first_is_lone || (!compared.contains(kStrategyAxis) && is_lone_strategy(second, first));
  std::set<std::string> ignored = compared;
  for (const Axis& axis : first.study.axes) {
    if (is_lone && (axis.name == kStrategyAxis || axis.applies_when.contains(kStrategyAxis))) {
      ignored.insert(axis.name);
    }
  }
  std::map<Point, const PointResult*> partners;
  const Run& sought = first_is_lone ? first : second;
  const Run& seeking = first_is_lone ? second : first;
  for (const PointResult& result : sought.points) {
    partners[key_of(result.point, ignored, sought, seeking)] = &result;
  }

  comparison.axes = names_of(first.study.axes, &Axis::name);
  std::map<const PointResult*, Point> labels;
  for (const Run* run : {&first, &second}) {
    for (const Division& division : divisions_of(*run)) {
      if (division.varies()) {
        add_once(comparison.axes, division.axis.name);
        add_once(comparison.warnings, fmt::format("{} has {}.", name_of(run), division.finding));
        for (size_t position = 0; position < run->points.size(); ++position) {
          labels[&run->points[position]][division.axis.name] = division.labels[position];
        }
      }
    }
  }

  FactChanges facts;
  std::set<const PointResult*> paired;
  std::set<const PointResult*> matched;  // of the first run, whatever became of them
  for (const PointResult& result : seeking.points) {
    const auto partner = partners.find(key_of(result.point, ignored, seeking, sought));
    if (partner == partners.end()) {
      continue;
    }
    const PointResult& before = first_is_lone ? *partner->second : result;
    const PointResult& after = first_is_lone ? result : *partner->second;
    matched.insert(&before);
    if (before.status != Status::Ok) {
      continue;
    }
    if (after.status == Status::Wrong || after.status == Status::Failed) {
      paired.insert(&before);
      comparison.broken += paired.insert(&after).second ? 1 : 0;
    } else if (after.status == Status::Ok) {
      paired.insert({&before, &after});
      facts.add(before.environment, after.environment);
      for (const Metric& metric : first.study.metrics) {
        Difference difference{{}, &metric, before.find(metric.name), after.find(metric.name)};
        if (difference.first != nullptr && difference.second != nullptr &&
            (metrics.empty() || std::ranges::count(metrics, metric.name) > 0)) {
          difference.point = without(result.point, compared);
          add_labels(difference.point, labels[&before], labels[&after]);
          // A run that an earlier release stored names no `grows_with`.
          weigh(difference, before, after, first.sweep.seed == second.sweep.seed,
                std::max(metric.grows_with, second.study.metric(metric.name).grows_with));
          comparison.differences.push_back(std::move(difference));
        }
      }
    }
  }
  if (paired.empty()) {
    throw UsageError(
        fmt::format("runs {} and {} have no ok point in common", first.header.id, second.header.id));
  }
  for (const PointResult& result : first.points) {
    if (result.status == Status::Ok && !matched.contains(&result)) {
      comparison.dropped.push_back(&result);
    }
  }
  facts.report(comparison.warnings);
  for (const Run* run : {&first, &second}) {
    const auto left = std::ranges::count_if(run->points, [&](const PointResult& result) {
      return result.status != Status::Skipped && !paired.contains(&result);
    });
    if (left > 0) {
      comparison.warnings.push_back(fmt::format("{} has {} more point{}, not ok or with no partner.",
                                                name_of(run), left, left == 1 ? "" : "s"));
    }
  }
  return comparison;
}

Table comparison_table(const RunComparison& comparison, bool compact) {
  const auto cell_at = [](const Difference& difference, const std::string& axis) {
    const auto found = difference.point.find(axis);
    return found == difference.point.end()
               ? Cell{}
               : std::visit([](const auto& held) { return Cell(held); }, found->second);
  };
  const std::vector<Difference>& all = comparison.differences;
  Table table;
  for (const std::string& axis : comparison.axes) {
    if (!compact || std::ranges::any_of(all, [&](const Difference& each) {
          return cell_at(each, axis) != cell_at(all.front(), axis);
        })) {
      table.columns.push_back(axis);
    }
  }
  for (const Difference& each : all) {
    std::vector<Cell>& row = table.rows.emplace_back();
    for (const std::string& axis : table.columns) {
      row.push_back(cell_at(each, axis));
    }
    std::vector<std::string> origins{std::string(to_string(each.first->origin))};
    add_once(origins, std::string(to_string(each.second->origin)));
    row.insert(row.end(),
               {each.metric->name, each.first->value, each.second->value, each.metric->unit,
                joined(origins, ", "), cell_of(each.ratio), each.interval ? each.interval->low : Cell{},
                each.interval ? each.interval->high : Cell{}, std::string(to_string(each.change))});
  }
  table.columns.insert(table.columns.end(), {"metric", "first", "second", "unit", "origin", "ratio",
                                             "ratio_low", "ratio_high", "verdict"});
  return table;
}

}  // namespace mulbench
