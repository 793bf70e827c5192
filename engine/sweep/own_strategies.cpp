#include "engine/own_strategies.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/code_reader.h"
#include "engine/errors.h"
#include "engine/json.h"

namespace mulbench {
namespace {

std::string free_name(const StudyDescription& study, const Sweep& sweep, const UserCode& code) {
  const auto is_built_in = [&](const std::string& name) { return study.axis(kStrategyAxis).accepts(name); };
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

}  // namespace

StudyDescription with_code(StudyDescription study, std::span<const UserCode> code) {
  const auto axis = std::ranges::find(study.axes, kStrategyAxis, &Axis::name);
  for (const UserCode& each : code) {
    if (axis == study.axes.end() || axis->accepts(each.strategy)) {
      continue;
    }
    axis->choices.push_back(
        {each.strategy,
         "Your own code: " + (each.symbol.empty() ? "" : each.symbol + " in ") + each.file_name});
    axis->defaults.emplace_back(each.strategy);
    for (ConditionalDefaults& defaults : axis->defaults_when) {
      defaults.values.emplace_back(each.strategy);
    }
  }
  return study;
}

std::string add_code(const StudyDescription& study, Sweep& sweep, UserCode code) {
  const auto same = std::ranges::find_if(sweep.code, [&](const UserCode& each) {
    return !code.path.empty() && each.path == code.path && each.symbol == code.symbol;
  });
  if (same != sweep.code.end()) {
    code.strategy = same->strategy;
    return (*same = std::move(code)).strategy;
  }
  code.strategy = free_name(study, sweep, code);
  return sweep.code.emplace_back(std::move(code)).strategy;
}

const UserCode* code_at(std::span<const UserCode> code, const Point& point) {
  const auto found = std::ranges::find_if(
      code, [&](const UserCode& each) { return includes(point, {{kStrategyAxis, each.strategy}}); });
  return found == code.end() ? nullptr : &*found;
}

std::vector<UserCode> code_of(std::span<const UserCode> code, const Point& point) {
  const UserCode* found = code_at(code, point);
  return found == nullptr ? std::vector<UserCode>() : std::vector{*found};
}

Json code_to_build(const UserCode& code) {
  if (code.content.empty()) {
    throw InputError(
        fmt::format("{} came without its source. Import the run again from an export made with --with-source",
                    code.file_name));
  }
  if (code.needs_trust()) {
    throw InputError(
        fmt::format("{} came with an imported run, and is built only with --trust-code", code.file_name));
  }
  Json json = encode(code);
  json.erase("path");
  return json;
}

Condition inspect_code(const WorkerFactory& workers, const StudyDescription& study, const Sweep& sweep,
                       const UserCode& code) {
  Point point;
  for (const auto& [name, values] : sweep.axes) {
    if (!values.empty()) {
      point[name] = values.front();
    }
  }
  point[kStrategyAxis] = code.strategy;
  const Json reply = WorkerClient(workers).ask(
      {{"verb", "inspect"}, {"study", study.id}, {"point", encode(point)}, {"code", code_to_build(code)}});
  return decode<Condition>(reply.at("made_for"));
}

Condition fit_to_code(const WorkerFactory& workers, const StudyDescription& study, Sweep& sweep) {
  std::vector<Condition> made_for;
  for (const UserCode& code : sweep.code) {
    const auto named = sweep.axes.find(kStrategyAxis);
    if (named == sweep.axes.end() || std::ranges::count(named->second, Value(code.strategy)) > 0) {
      made_for.push_back(inspect_code(workers, study, sweep, code));
    }
  }
  Condition fitted;
  for (const Axis& axis : study.axes) {
    if (made_for.empty() || sweep.axes.contains(axis.name)) {
      continue;
    }
    const std::vector<Value> defaults = defaults_in(study, sweep, axis);
    std::set<Value> wanted;
    for (const Condition& condition : made_for) {
      const std::vector<Value>& values = condition.contains(axis.name) ? condition.at(axis.name) : defaults;
      wanted.insert(values.begin(), values.end());
    }
    if (wanted != std::set(defaults.begin(), defaults.end())) {
      fitted[axis.name] = sweep.axes[axis.name] = axis.in_order(wanted);
    }
  }
  return fitted;
}

}  // namespace mulbench
