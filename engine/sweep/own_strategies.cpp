#include "engine/sweep/own_strategies.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engine/support/lists.h"
#include "engine/sweep/code_reader.h"

namespace mulbench {
namespace {

std::string free_name(const StudyDescription& study, const Sweep& sweep, const UserCode& code) {
  const auto is_built_in = [&](const std::string& name) {
    return std::ranges::any_of(study.axes, [&](const Axis& axis) {
      return (axis.name == kStrategyAxis || axis.takes_code) && axis.accepts(name);
    });
  };
  const std::string base = is_built_in(code.strategy) ? "my-" + code.strategy : code.strategy;
  const std::string detail =
      code.symbol.empty() ? std::filesystem::path(code.file_name).extension().string() : "-" + code.symbol;
  const bool same_file_name = std::ranges::count(sweep.code, code.file_name, &UserCode::file_name) > 0;
  std::string name = base;
  for (int number = same_file_name && code.symbol.empty() ? 2 : 1;
       is_built_in(name) || std::ranges::count(sweep.code, name, &UserCode::strategy) > 0; ++number) {
    name = number == 1 ? strategy_name(base + detail) : fmt::format("{}-{}", base, number);
  }
  return name;
}

// Where `when` holds, each list of defaults gains the value.
void add_default(Axis& axis, const Value& value, const Condition& when) {
  std::vector<ConditionalDefaults> lists = std::exchange(axis.defaults_when, {});
  lists.push_back({{}, axis.defaults});
  for (const ConditionalDefaults& list : lists) {
    ConditionalDefaults longer = list;
    longer.values.push_back(value);
    for (const auto& [name, values] : when) {
      std::erase_if(
          longer.when.try_emplace(name, values).first->second,
          [&allowed = values](const Value& each) { return std::ranges::count(allowed, each) == 0; });
    }
    if (std::ranges::none_of(longer.when, [](const auto& each) { return each.second.empty(); })) {
      axis.defaults_when.push_back(longer);
    }
    if (longer.when != list.when) {
      axis.defaults_when.push_back(list);
    }
  }
  axis.defaults = axis.defaults_when.back().values;
  axis.defaults_when.pop_back();
}

// The targets on which code is a strategy. Empty if that is all of them.
Condition where_code_is_a_strategy(const StudyDescription& study) {
  const auto other = std::ranges::find(study.axes, true, &Axis::takes_code);
  if (other == study.axes.end()) {
    return {};
  }
  std::vector<Value> targets;
  for (const Choice& target : study.axis(kTargetAxis).choices) {
    if (std::ranges::count(other->applies_when.at(kTargetAxis), Value(target.name)) == 0) {
      targets.emplace_back(target.name);
    }
  }
  return {{kTargetAxis, targets}};
}

}  // namespace

StudyDescription with_code(StudyDescription study, std::span<const UserCode> code) {
  for (const UserCode& each : code) {
    for (Axis& axis : study.axes) {
      if ((axis.name == kStrategyAxis || axis.takes_code) && !axis.accepts(each.strategy)) {
        axis.choices.push_back(
            {each.strategy,
             "Your own code: " + (each.symbol.empty() ? "" : each.symbol + " in ") + each.file_name});
        add_default(axis, each.strategy, axis.takes_code ? Condition{} : where_code_is_a_strategy(study));
      }
    }
  }
  return study;
}

std::vector<std::string> axes_for_code(const StudyDescription& study, const Sweep& sweep) {
  const Condition as_strategy = where_code_is_a_strategy(study);
  if (as_strategy.empty()) {
    return {kStrategyAxis};
  }
  std::vector<std::string> axes;
  for (const Value& target : values_in(study, sweep, study.axis(kTargetAxis))) {
    add_once<std::string>(axes,
                          holds(as_strategy, {{kTargetAxis, target}}) ? kStrategyAxis : kMultiplierAxis);
  }
  return axes;
}

std::string add_code(const StudyDescription& study, Sweep& sweep, UserCode code) {
  const auto same = std::ranges::find_if(sweep.code, [&](const UserCode& each) {
    return !code.path.empty() && each.path == code.path && each.symbol == code.symbol &&
           each.options == code.options;
  });
  if (same != sweep.code.end()) {
    code.strategy = same->strategy;
    return (*same = std::move(code)).strategy;
  }
  code.strategy = free_name(study, sweep, code);
  return sweep.code.emplace_back(std::move(code)).strategy;
}

void remove_code(Sweep& sweep, const std::string& strategy) {
  for (const char* axis : {kStrategyAxis, kMultiplierAxis}) {
    std::erase(sweep.axes[axis], Value(strategy));
    if (sweep.axes[axis].empty()) {
      sweep.axes.erase(axis);
    }
  }
  std::erase_if(sweep.code, [&](const UserCode& each) { return each.strategy == strategy; });
}

const UserCode* code_at(std::span<const UserCode> code, const Point& point) {
  const auto found = std::ranges::find_if(code, [&](const UserCode& each) {
    return includes(point, {{kStrategyAxis, each.strategy}}) ||
           includes(point, {{kMultiplierAxis, each.strategy}});
  });
  return found == code.end() ? nullptr : &*found;
}

std::vector<UserCode> code_of(std::span<const UserCode> code, const Point& point) {
  const UserCode* found = code_at(code, point);
  return found == nullptr ? std::vector<UserCode>() : std::vector{*found};
}

}  // namespace mulbench
