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
  std::vector<Value> strategies;
  for (size_t index = 0; index < std::max(files, symbols); ++index) {
    UserCode code = read_user_code(study, options.kernels[index % files],
                                   symbols == 0 ? "" : options.symbols[index % symbols], options.trust_code);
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

void fit_and_report(Context& context, const StudyDescription& study, Sweep& sweep) {
  for (const auto& [axis, values] : fit_to_code(context.workers, study, sweep)) {
    fmt::print(stderr, "Note: {}={}, to suit your code.\n", axis, format_values(values));
  }
}

}  // namespace

StudyDescription complete_sweep(Context& context, Sweep& sweep) {
  const StudyDescription& plain = context.catalog().study(sweep.study);
  const std::vector<Value> own = add_kernels(context.options, plain, sweep);
  StudyDescription study = with_code(plain, sweep.code);
  apply_arguments(study, context.options.arguments, sweep);
  // A list of built-in strategies alone says what to compare the code with.
  if (const auto named = sweep.axes.find(kStrategyAxis);
      named != sweep.axes.end() && std::ranges::find_first_of(own, named->second) == own.end()) {
    named->second.insert(named->second.end(), own.begin(), own.end());
  }
  fit_and_report(context, study, sweep);
  return study;
}

NamedPoint named_point(Context& context, const std::string& command) {
  const StudyDescription& plain = context.catalog().study(context.options.subject);
  Sweep sweep{.study = plain.id, .seed = context.options.seed.value_or(kDefaultSeed)};
  const std::vector<Value> own = add_kernels(context.options, plain, sweep);
  const StudyDescription study = with_code(plain, sweep.code);
  Point point = parse_point(study, context.options.arguments);
  if (own.size() == 1) {
    point.try_emplace(kStrategyAxis, own.front());
  }
  if (!point.contains(kStrategyAxis)) {
    throw UsageError(command + " needs strategy=NAME. Valid: " + study.axis(kStrategyAxis).valid_values());
  }
  if (!own.empty() && code_at(sweep.code, point) == nullptr) {
    throw UsageError(fmt::format("{} takes one point, so give either --kernel or strategy={}", command,
                                 to_string(point.at(kStrategyAxis))));
  }
  for (const auto& [axis, value] : point) {
    sweep.axes[axis] = {value};
  }
  fit_and_report(context, study, sweep);
  for (const auto& [axis, values] : sweep.axes) {
    if (values.size() == 1) {
      point[axis] = values.front();
    }
  }
  return {sweep, point};
}

}  // namespace mulbench
