#include "engine/analysis/repeat.h"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include "engine/batches.h"
#include "engine/code_file.h"
#include "engine/json.h"
#include "engine/shell_word.h"
#include "engine/tool.h"

namespace mulbench {
namespace {

constexpr const char* kHashFact = "code_hash";

}  // namespace

bool is_from_a_table(const PointResult& result) {
  return result.environment.contains("file") ||
         std::ranges::any_of(result.measurements, [](const auto& each) {
           return each.origin == Origin::Imported || each.origin == Origin::Published;
         });
}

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
          (code->symbol.empty() ? "" : " --symbol " + shell_word(code->symbol));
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
  if (now.contains(kHashFact) && then.contains(kHashFact)) {
    code.is_what_ran = now.at(kHashFact) == then.at(kHashFact);
  }
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file()) {
      std::ifstream file(entry.path(), std::ios::binary);
      code.files[entry.path().filename().string()].assign(std::istreambuf_iterator<char>(file), {});
    }
  }
  return code;
}

}  // namespace mulbench
