#include "engine/analysis/repeat.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/json.h"
#include "engine/run/provenance.h"
#include "engine/runner/batches.h"
#include "engine/support/generated_files.h"
#include "engine/support/shell_word.h"
#include "engine/sweep/code_reader.h"
#include "engine/tool.h"

namespace mulbench {

std::string command_to_repeat(const Run& run, const PointResult& result) {
  if (is_from_a_table(result)) {
    return {};
  }
  std::string command = "mulbench run " + shell_word(run.study.id);
  const auto code = std::ranges::find_if(run.sweep.code, [&](const UserCode& each) {
    return includes(result.point, {{kStrategyAxis, each.strategy}});
  });
  Point point = result.point;
  std::string own;
  if (code != run.sweep.code.end()) {
    // Alone, the file takes its plain name, which in the run another file may have had.
    if (std::ranges::count(run.sweep.code, code->file_name, &UserCode::file_name) > 1) {
      point[kStrategyAxis] = strategy_name(std::filesystem::path(code->file_name).stem().string());
    }
    own = " --kernel " + shell_word(code->path.empty() ? code->file_name : code->path) +
          (code->symbol.empty() ? "" : " --symbol " + shell_word(code->symbol)) +
          (code->imported ? " --trust-code" : "");
  }
  for (const Axis& axis : run.study.axes) {
    if (const auto value = point.find(axis.name); value != point.end()) {
      command += ' ' + shell_word(axis.name + '=' + to_string(value->second));
    }
  }
  command += own;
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
    code.files[std::filesystem::path(name).filename().string()] = std::move(contents);
  }
  return code;
}

}  // namespace mulbench
