#include "engine/run/description_check.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "engine/run/run_export.h"
#include "engine/suggest.h"
#include "engine/sweep/sweep.h"

namespace mulbench {
namespace {

constexpr size_t kMaxAxes = 100;
constexpr size_t kMaxMetrics = 1000;
constexpr size_t kMaxEntries = 20'000;
constexpr size_t kMaxProblems = 100;  // that are named

class Checker {
 public:
  explicit Checker(const StudyDescription& study) : study_(study) {}

  std::vector<std::string> check() {
    if (study_.metrics.empty()) {
      return {"the study has no metrics"};
    }
    check_sizes();
    if (!problems_.empty()) {
      return problems_;
    }
    require_distinct(names_of(study_.metrics, &Metric::name), "metrics");
    require_distinct(names_of(study_.literature.papers, &Paper::id), "papers");
    std::set<std::string> earlier;
    for (const Axis& axis : study_.axes) {
      check_axis(axis, earlier);
      require(earlier.insert(axis.name).second, "two axes are named " + axis.name);
    }
    require(earlier.contains(kStrategyAxis), "the study has no strategy axis");
    require(earlier.contains(study_.size_axis), "the size axis is not one of the axes");
    check_condition(study_.timed_when.value_or(Condition{}), "timed_when");
    for (const Figure& figure : study_.literature.figures) {
      check_figure(figure);
    }
    for (const Claim& claim : study_.literature.claims) {
      check_claim(claim);
    }
    require_distinct(names_of(study_.charts, &ChartPreset::name), "charts");
    for (const ChartPreset& chart : study_.charts) {
      check_chart(chart);
    }
    return problems_;
  }

 private:
  void require(bool satisfied, const std::string& problem) {
    if (!satisfied && problems_.size() < kMaxProblems && std::ranges::count(problems_, problem) == 0) {
      problems_.push_back(problem);
    }
  }

  // These lists are searched from end to end, here and for each point.
  void check_sizes() {
    const auto limit = [this](size_t count, size_t most, std::string_view what) {
      require(count <= most, fmt::format("the study has more than the limit of {} {}", most, what));
    };
    limit(study_.axes.size(), kMaxAxes, "axes");
    limit(study_.metrics.size(), kMaxMetrics, "metrics");
    limit(study_.charts.size(), kMaxEntries, "charts");
    limit(study_.literature.papers.size(), kMaxEntries, "papers");
    limit(study_.literature.figures.size(), kMaxEntries, "figures");
    limit(study_.literature.claims.size(), kMaxEntries, "claims");
    for (const Axis& axis : study_.axes) {
      limit(axis.choices.size(), kMaxEntries, "choices on an axis");
    }
  }

  void require_distinct(const std::vector<std::string>& names, std::string_view what) {
    std::set<std::string> seen;
    for (const std::string& name : names) {
      require(seen.insert(name).second, fmt::format("two {} are named {}", what, name));
    }
  }

  void check_value(const std::string& name, const Value& value, const std::string& where) {
    const auto axis = std::ranges::find(study_.axes, name, &Axis::name);
    require(axis != study_.axes.end() && axis->accepts(value),
            fmt::format("{}: the study has no {}={}", where, name, to_string(value)));
  }

  void check_condition(const Condition& condition, const std::string& where) {
    for (const auto& [name, values] : condition) {
      for (const Value& value : values) {
        check_value(name, value, where);
      }
    }
  }

  void check_subject(const Point& point, const std::string& metric, const std::string& where) {
    for (const auto& [name, value] : point) {
      check_value(name, value, where);
    }
    require(std::ranges::count(study_.metrics, metric, &Metric::name) == 1,
            fmt::format("{}: the study has no metric '{}'", where, metric));
  }

  void check_axis(const Axis& axis, const std::set<std::string>& earlier) {
    const std::string where = "axis " + axis.name;
    require(axis.range.has_value() == axis.choices.empty(), where + ": it needs either choices or a range");
    require(std::ranges::count(columns_, axis.name) == 0,
            where + ": the CSV has another column of that name");
    require(!axis.takes_code || (axis.name == kMultiplierAxis && axis.applies_when.contains(kTargetAxis)),
            where + ": only a multiplier for some targets can take code");
    check_dependency(axis.applies_when, earlier, where);
    check_defaults(axis, axis.defaults, where);
    for (const auto& [when, values] : axis.defaults_when) {
      check_dependency(when, earlier, where);
      check_defaults(axis, values, where);
    }
  }

  void check_defaults(const Axis& axis, const std::vector<Value>& values, const std::string& where) {
    require(!values.empty(), where + ": it has no default");
    require(std::set(values.begin(), values.end()).size() == values.size(),
            where + ": a default is repeated");
    check_condition({{axis.name, values}}, where);
  }

  void check_dependency(const Condition& condition, const std::set<std::string>& earlier,
                        const std::string& where) {
    check_condition(condition, where);
    for (const auto& clause : condition) {
      require(earlier.contains(clause.first), where + ": it depends on an axis that does not come before it");
    }
  }

  void check_chart(const ChartPreset& chart) {
    const std::string where = "chart " + chart.name;
    check_subject(chart.baseline, chart.metric.empty() ? study_.metrics.at(0).name : chart.metric, where);
    check_condition(chart.sweep, where);
    check_condition(chart.only, where);
    for (const std::string& part : chart.parts) {
      check_subject({}, part, where);
    }
    if (!chart.beside.empty()) {
      check_subject({}, chart.beside, where);
    }
    if (chart.kind == ChartKind::Scatter) {
      check_subject({}, chart.x_metric, where);
    }
    require(chart.parts.empty() != (chart.kind == ChartKind::Stacked),
            where + ": stacked bars, and only they, need `parts`");
    for (const std::string& axis : {chart.x_axis, chart.series_axis}) {
      require(axis.empty() || std::ranges::count(study_.axes, axis, &Axis::name) == 1,
              fmt::format("{}: the study has no axis '{}'", where, axis));
    }
  }

  void check_figure(const Figure& figure) {
    const std::string where = fmt::format("figure {} of {}{}", figure.value, figure.paper, figure.peer);
    check_subject(figure.point, figure.metric, where);
    require(
        figure.peer.empty() ? study_.literature.find_paper(figure.paper) != nullptr : figure.paper.empty(),
        where + ": it needs either one of the papers or a peer");
    require(!figure.source.empty(), where + ": it has no source");
    require(figure.origin == Origin::Published || figure.origin == Origin::Imported,
            where + ": its origin must be published or imported");
  }

  void check_claim(const Claim& claim) {
    const std::string where = "claim '" + claim.name + "'";
    check_subject(claim.point, claim.metric, where);
    check_subject(claim.baseline, claim.metric, where);
    require(study_.literature.find_paper(claim.paper) != nullptr, where + ": its paper is not listed");
    require(study_.literature.published_value(claim).has_value(), where + ": the paper has no such figure");
    require(claim.tolerance >= 0, where + ": its tolerance is negative");
    check_condition(claim.along, where);
    if (!claim.part.empty()) {
      check_subject(claim.point, claim.part, where);
      require(claim.baseline.empty() && claim.along.empty(), where + ": `part` is for a single figure");
    }
    const bool has_axis = claim.along.size() == 1 && !claim.along.begin()->second.empty();
    if (claim.comparison == Comparison::Crossover) {
      require(has_axis && std::holds_alternative<int64_t>(claim.along.begin()->second.front()) &&
                  !claim.baseline.empty() && claim.published,
              where + ": a crossover needs `along` with one axis of integers, a baseline and `published`");
    } else if (claim.comparison == Comparison::Ranking) {
      check_ranking(claim, where);
    } else {
      require(claim.along.empty(), where + ": only a crossover or a ranking takes `along`");
    }
    for (const Point& stated : has_axis ? claim.points() : std::vector{claim.point}) {
      const Point point = with_defaults(study_, stated);
      for (const Axis& axis : study_.axes) {
        require(point.contains(axis.name) || !holds(axis.applies_when, point),
                where + ": it needs a value for " + axis.name);
      }
    }
  }

  void check_ranking(const Claim& claim, const std::string& where) {
    std::set<Point> distinct;
    for (const Point& point : claim.points()) {
      distinct.insert(with_defaults(study_, point));
    }
    require(claim.along.size() == 1 && distinct.size() > 1 && distinct.size() == claim.points().size() &&
                claim.baseline.empty() && !claim.published,
            where +
                ": a ranking needs `along` with two or more different values of one axis, and neither a "
                "baseline nor `published`");
  }

  const StudyDescription& study_;
  std::vector<std::string> columns_ = long_table(Run{}).columns;
  std::vector<std::string> problems_;
};

}  // namespace

std::vector<std::string> inconsistencies(const StudyDescription& study) {
  return Checker(study).check();
}

}  // namespace mulbench
