#include "engine/analysis/repeat.h"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include "engine/batches.h"
#include "engine/json.h"
#include "engine/tool.h"

namespace mulbench {
namespace {

constexpr const char* kHashFact = "code_hash";

std::string shell_word(const std::string& text) {
  if (!text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("-_.=/+").find(static_cast<char>(letter)) != std::string_view::npos;
      })) {
    return text;
  }
  std::string word = "'";
  for (const char letter : text) {
    word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return word + '\'';
}

}  // namespace

std::string command_to_repeat(const Run& run, const PointResult& result) {
  if (std::ranges::count(result.measurements, Origin::Imported, &Measurement::origin) > 0) {
    return {};
  }
  std::string command = "mulbench run " + shell_word(run.study.id);
  for (const Axis& axis : run.study.axes) {
    if (const auto value = result.point.find(axis.name); value != result.point.end()) {
      command += ' ' + shell_word(axis.name + '=' + to_string(value->second));
    }
  }
  for (const UserCode& code : run.sweep.code) {
    if (includes(result.point, {{kStrategyAxis, code.strategy}})) {
      command += " --kernel " + shell_word(code.path.empty() ? code.file_name : code.path);
      command += code.symbol.empty() ? "" : " --symbol " + shell_word(code.symbol);
    }
  }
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
