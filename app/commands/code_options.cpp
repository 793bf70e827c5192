#include "app/commands/code_options.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/client/code_inspection.h"
#include "engine/errors.h"
#include "engine/support/lists.h"
#include "engine/sweep/code_reader.h"

namespace mulbench {
namespace {

// One symbol serves every file, and one file may have several. Otherwise they pair up in order.
std::vector<Value> add_kernels(const Options& options, const StudyDescription& study, Sweep& sweep) {
  const size_t files = options.kernels.size();
  const size_t symbols = options.symbols.size();
  if (symbols > 0 && (files == 0 || (files > 1 && symbols > 1 && files != symbols))) {
    throw UsageError(files == 0 ? "--symbol needs --kernel FILE"
                                : "give one --symbol for all the kernels, or one for each");
  }
  if (files == 0 && options.code != CodeOptions{}) {
    throw UsageError(
        "-D, -I, -O, --link and --arguments need --kernel FILE. A sweep file gives them with each of its "
        "kernels");
  }
  std::vector<Value> strategies;
  for (size_t index = 0; index < std::max(files, symbols); ++index) {
    const std::string& file = options.kernels[index % files];
    UserCode code = read_user_code(study, file, symbols == 0 ? "" : options.symbols[index % symbols],
                                   options.trust_code, seen_from_code(options.code, {}, file));
    const std::string plain_name = code.strategy;
    if (files == 1 && symbols > 1) {
      code.strategy = strategy_name(code.strategy + "-" + code.symbol);
    }
    const std::string name = add_code(study, sweep, code);
    if (name != plain_name) {
      fmt::print(stderr, "Note: {} runs as the strategy {}.\n", code.file_name, name);
    }
    add_once(strategies, Value(name));
  }
  for (UserCode& code : sweep.code) {
    code.trusted = options.trust_code;
  }
  return strategies;
}

Condition fit_and_report(Context& context, const StudyDescription& study, Sweep& sweep) {
  Condition fitted = fit_to_code(context.workers, study, sweep);
  for (const auto& [axis, values] : fitted) {
    fmt::print(stderr, "Note: {}={}, to suit your code.\n", axis, format_values(values));
  }
  return fitted;
}

}  // namespace

StudyDescription complete_sweep(Context& context, Sweep& sweep) {
  const StudyDescription& plain = context.catalog().study(sweep.study);
  const std::vector<Value> own = add_kernels(context.options, plain, sweep);
  StudyDescription study = with_code(plain, sweep.code);
  apply_arguments(study, context.options.arguments, sweep);
  // A list of built-in strategies or multipliers alone says what to compare the code with.
  const auto join_lists = [&](Sweep& joined) {
    for (const std::string& axis : axes_for_code(study, joined)) {
      if (const auto named = joined.axes.find(axis);
          named != joined.axes.end() && std::ranges::find_first_of(own, named->second) == own.end()) {
        named->second.insert(named->second.end(), own.begin(), own.end());
      }
    }
  };
  // Which list that is depends on the target, which the code may settle.
  Sweep trial = sweep;
  join_lists(trial);
  for (const auto& [axis, values] : fit_and_report(context, study, trial)) {
    sweep.axes[axis] = values;
  }
  join_lists(sweep);
  return study;
}

NamedPoint named_point(Context& context, const std::string& command) {
  const StudyDescription& plain = context.catalog().study(context.options.subject);
  Sweep sweep{.study = plain.id, .seed = context.options.seed.value_or(kDefaultSeed)};
  const std::vector<Value> own = add_kernels(context.options, plain, sweep);
  const StudyDescription study = with_code(plain, sweep.code);
  Point point = parse_point(study, context.options.arguments);
  for (const auto& [axis, value] : point) {
    sweep.axes[axis] = {value};
  }
  fit_and_report(context, study, sweep);
  for (const auto& [axis, values] : sweep.axes) {
    if (values.size() == 1) {
      point[axis] = values.front();
    }
  }
  const std::string own_axis = axes_for_code(study, sweep).front();
  if (own.size() == 1) {
    point.try_emplace(own_axis, own.front());
  }
  if (!point.contains(kStrategyAxis)) {
    throw UsageError(command + " needs strategy=NAME. Valid: " + study.axis(kStrategyAxis).valid_values());
  }
  if (!own.empty() && code_at(sweep.code, with_defaults(study, point)) == nullptr) {
    throw UsageError(fmt::format("{} takes one point, so give either --kernel or strategy={}", command,
                                 to_string(point.at(kStrategyAxis))));
  }
  return {sweep, point};
}

}  // namespace mulbench
