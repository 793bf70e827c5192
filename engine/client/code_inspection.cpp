#include "engine/client/code_inspection.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/json.h"

namespace mulbench {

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
  point.erase(kStrategyAxis);
  point.erase(kMultiplierAxis);
  point[axes_for_code(study, sweep).front()] = code.strategy;
  const Json reply = WorkerClient(workers).ask(
      {{"verb", "inspect"}, {"study", study.id}, {"point", encode(point)}, {"code", code_to_build(code)}});
  return decode<Condition>(reply.at("made_for"));
}

Condition fit_to_code(const WorkerFactory& workers, const StudyDescription& study, Sweep& sweep) {
  std::vector<Condition> made_for;
  for (const UserCode& code : sweep.code) {
    const auto named = sweep.axes.find(axes_for_code(study, sweep).front());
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
