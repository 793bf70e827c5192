#include "engine/sweep/sweep.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "engine/errors.h"

namespace mulbench {
namespace {

// A partial point, and how many points it stands for.
struct Expansion {
  Point point;
  double count = 1;  // a double cannot overflow
};

// Expands the axes before `end`, of those for which `wanted` holds.
template <typename Predicate>
std::vector<Expansion> expand_axes(const StudyDescription& study, const Sweep& sweep, const Axis* end,
                                   Predicate wanted) {
  std::vector<Expansion> expansions(1);
  for (const Axis& axis : study.axes) {
    if (end != nullptr && axis.name == end->name) {
      break;
    }
    const bool is_wanted = wanted(axis);
    std::vector<Expansion> longer;
    for (Expansion& expansion : expansions) {
      const std::vector<Value>& values = sweep.values_at(axis, expansion.point);
      if (!holds(axis.applies_when, expansion.point)) {
        longer.push_back(std::move(expansion));
      } else if (is_wanted) {
        for (const Value& value : values) {
          longer.emplace_back(expansion).point.emplace(axis.name, value);
        }
      } else if (!values.empty()) {
        expansion.count *= static_cast<double>(values.size());
        longer.push_back(std::move(expansion));
      }
      if (longer.size() > kMaxPoints) {  // only where other axes depend on very long ones
        throw InputError(fmt::format("the sweep has more than the limit of {} points", kMaxPoints));
      }
    }
    expansions = std::move(longer);
  }
  return expansions;
}

// Only the few axes that others depend on are gone through value by value.
std::vector<Expansion> cases_before(const StudyDescription& study, const Sweep& sweep, const Axis* end) {
  return expand_axes(study, sweep, end, [&](const Axis& axis) {
    return std::ranges::any_of(study.axes, [&](const Axis& other) { return other.depends_on(axis.name); });
  });
}

}  // namespace

const std::vector<Value>& Sweep::values_at(const Axis& axis, const Point& point) const {
  const auto found = axes.find(axis.name);
  return found == axes.end() ? axis.defaults_at(point) : found->second;
}

void apply_arguments(const StudyDescription& study, std::span<const std::string> arguments, Sweep& sweep) {
  std::set<std::string> named;
  for (const std::string_view argument : arguments) {
    const size_t equals = argument.find('=');
    if (equals == std::string_view::npos) {
      throw UsageError(
          fmt::format("'{:.80}' is not of the form AXIS=VALUE,VALUE (with no spaces)", argument));
    }
    const Axis& axis = study.axis(argument.substr(0, equals));
    if (!named.insert(axis.name).second) {
      throw UsageError(fmt::format("{0} is given twice. Put its values in one list: {0}=A,B", axis.name));
    }
    sweep.axes[axis.name] = parse_values(axis, argument.substr(equals + 1));
  }
}

Point parse_point(const StudyDescription& study, std::span<const std::string> arguments) {
  Sweep sweep{study.id};
  apply_arguments(study, arguments, sweep);
  Point point;
  for (const auto& [name, values] : sweep.axes) {
    if (values.size() != 1) {
      throw UsageError(fmt::format("this names one point, so {} takes one value", name));
    }
    point[name] = values.front();
  }
  return point;
}

std::string summarise(const StudyDescription& study, const Sweep& sweep) {
  std::vector<std::string> changed;
  for (const Axis& axis : study.axes) {
    const std::vector<Value> values = values_in(study, sweep, axis);
    if (values != defaults_in(study, sweep, axis) && applies(study, sweep, axis)) {
      changed.push_back(axis.name + "=" + format_values(values));
    }
  }
  return changed.empty() ? "default sweep" : fmt::format("{}", fmt::join(changed, " "));
}

bool applies(const StudyDescription& study, const Sweep& sweep, const Axis& axis) {
  return axis.applies_when.empty() ||
         std::ranges::any_of(cases_before(study, sweep, &axis),
                             [&](const Expansion& each) { return holds(axis.applies_when, each.point); });
}

std::vector<Value> defaults_in(const StudyDescription& study, const Sweep& sweep, const Axis& axis) {
  std::vector<Value> defaults;
  std::set<Value> seen;
  for (const Expansion& each : cases_before(study, sweep, &axis)) {
    for (const Value& value : axis.defaults_at(each.point)) {
      if (seen.insert(value).second) {
        defaults.push_back(value);
      }
    }
  }
  return defaults.empty() ? axis.defaults : defaults;
}

std::vector<Value> values_in(const StudyDescription& study, const Sweep& sweep, const Axis& axis) {
  return sweep.axes.contains(axis.name) ? sweep.axes.at(axis.name) : defaults_in(study, sweep, axis);
}

int64_t count_points(const StudyDescription& study, const Sweep& sweep) {
  double count = 0;
  for (const Expansion& each : cases_before(study, sweep, nullptr)) {
    count += each.count;
  }
  if (count > kMaxPoints) {
    throw InputError(
        fmt::format("the sweep has {:.0f} points, and at most {} are allowed", count, kMaxPoints));
  }
  return static_cast<int64_t>(count);
}

std::vector<Point> expand(const StudyDescription& study, const Sweep& sweep) {
  if (count_points(study, sweep) == 0) {
    return {};
  }
  std::vector<Point> points;
  for (Expansion& each : expand_axes(study, sweep, nullptr, [](const Axis& /*axis*/) { return true; })) {
    points.push_back(std::move(each.point));
  }
  return points;
}

Point with_defaults(const StudyDescription& study, const Point& point) {
  Point complete;
  for (const Axis& axis : study.axes) {
    if (!holds(axis.applies_when, complete)) {
      continue;
    }
    if (const auto given = point.find(axis.name); given != point.end()) {
      complete.insert(*given);
    } else if (const std::vector<Value>& defaults = axis.defaults_at(complete); defaults.size() == 1) {
      complete[axis.name] = defaults.front();
    }
  }
  return complete;
}

}  // namespace mulbench
