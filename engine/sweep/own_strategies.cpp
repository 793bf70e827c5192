#include "engine/sweep/own_strategies.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/sweep/code_reader.h"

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

}  // namespace mulbench
