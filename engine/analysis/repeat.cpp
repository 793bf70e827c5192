#include "engine/analysis/repeat.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/json.h"
#include "engine/run/provenance.h"
#include "engine/runner/batches.h"
#include "engine/support/generated_files.h"
#include "engine/support/shell_word.h"
#include "engine/sweep/code_reader.h"
#include "engine/sweep/own_strategies.h"
#include "engine/tool.h"

namespace mulbench {
namespace {

std::string options_for(const UserCode& code) {
  const std::string file = code.path.empty() ? code.file_name : code.path;
  const CodeOptions options = seen_from({}, code.options, file);
  std::string text;
  const auto add = [&](const char* option, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      text += value.empty() ? "" : fmt::format(" {} {}", option, shell_word(value));
    }
  };
  add("--kernel", {file});
  add("--symbol", {code.symbol});
  add("-D", options.defines);
  add("-I", options.include_folders);
  add("--link", options.links);
  add("-O", {options.optimisation});
  add("--arguments", {options.arguments});
  return text + (code.imported ? " --trust-code" : "");
}

}  // namespace

std::string command_to_repeat(const Run& run, const PointResult& result) {
  if (is_from_a_table(result)) {
    return {};
  }
  std::string command = "mulbench run " + shell_word(run.study.id);
  Point point = result.point;
  std::string own;
  if (const UserCode* code = code_at(run.sweep.code, point)) {
    // Alone, the file takes its plain name, which in the run another file may have had.
    if (std::ranges::count(run.sweep.code, code->file_name, &UserCode::file_name) > 1) {
      point[includes(point, {{kStrategyAxis, code->strategy}}) ? kStrategyAxis : kMultiplierAxis] =
          strategy_name(std::filesystem::path(code->file_name).stem().string());
    }
    own = options_for(*code);
  }
  for (const Axis& axis : run.study.axes) {
    if (const auto value = point.find(axis.name); value != point.end()) {
      command += ' ' + shell_word(axis.name + '=' + to_string(value->second));
    }
  }
  command += own + (run.sweep.inputs > 0 ? fmt::format(" --inputs {}", run.sweep.inputs) : "");
  return fmt::format("{} --seed {}", command, run.sweep.seed);
}

RebuiltCode rebuild_code(const Run& run, size_t position, const WorkerFactory& workers,
                         const std::stop_token& stop) {
  const ScratchDirectory folder;
  const Json reply =
      WorkerClient(workers).ask(measure_request(run, {position}, folder.path()), kDefaultTimeLimit, stop);
  const Facts now = results_in(reply, 1).front().environment;
  const Facts& then = run.points.at(position).environment;
  RebuiltCode code;
  if (now.contains(kCodeHashFact) && then.contains(kCodeHashFact)) {
    code.is_what_ran = now.at(kCodeHashFact) == then.at(kCodeHashFact);
  }
  for (auto& [name, contents] : read_folder(folder.path())) {
    code.files[name.substr(name.find_first_of("/\\") + 1)] =
        std::move(contents);  // without the point's folder
  }
  return code;
}

}  // namespace mulbench
