#include "engine/fpga_sim/synthesis.h"

#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/support/sha256.h"

namespace mulbench::fpga_sim {

namespace {

namespace fs = std::filesystem;

std::optional<Program> find_with_version(const char* name, const char* option, const char* prefix) {
  const std::optional<fs::path> program = find_program(name);
  if (!program) {
    return std::nullopt;
  }
  Tool tool({program->string(), option}, program->parent_path());
  if (tool.wait(std::chrono::seconds(20)) != 0) {
    return std::nullopt;
  }
  return Program{*program, prefix + tool.output().substr(0, tool.output().find('\n'))};
}

std::string key_of(const Flow& flow) {
  std::string all = flow.design.hash() + flow.tools;
  for (const SourceFile& script : flow.scripts) {
    all += script.text;
  }
  return fmt::format("{}-{:.32}", flow.design.top, sha256_hex(all));
}

}  // namespace

std::optional<Program> find_yosys() {
  return find_with_version("yosys", "-V", "");
}

std::optional<Program> find_opensta() {
  return find_with_version("sta", "-version", "OpenSTA ");
}

std::string rest_of_line(const std::string& text, std::string_view marker) {
  const size_t found = text.rfind(marker);
  if (found == std::string::npos) {
    return "";
  }
  const size_t start = found + marker.size();
  return text.substr(start, text.find('\n', start) - start);
}

void Flow::write_inputs(const fs::path& directory) const {
  design.write_sources(directory);
  for (const SourceFile& script : scripts) {
    write_file(directory / script.name, script.text);
  }
}

Synthesis::Synthesis(Flow flow, const fs::path& cache)
    : flow_(std::move(flow)), cached_(cache / key_of(flow_)) {
  std::error_code runs_without_a_cache;
  fs::create_directories(cached_, runs_without_a_cache);
  lock_.emplace(cached_ / "lock");
}

std::optional<fs::path> Synthesis::wait(std::chrono::milliseconds patience) {
  if (!answer_ && !tool_) {
    const bool is_our_turn = lock_->try_lock();
    const auto is_cached = [&](const std::string& output) { return fs::exists(cached_ / output); };
    if (flow_.has_answer(cached_) && std::ranges::all_of(flow_.outputs, is_cached)) {
      answer_ = cached_;
    } else if (is_our_turn) {
      flow_.write_inputs(scratch_.emplace().path());
      tool_.emplace(flow_.commands.front(), scratch_->path());
    } else {
      std::this_thread::sleep_for(patience);
    }
  }
  if (!answer_ && tool_) {
    if (const std::optional<int> status = tool_->wait(patience)) {
      after_command(*status);
    }
  }
  if (answer_) {
    lock_.reset();
  }
  return answer_;
}

std::string Synthesis::progress() const {
  const auto seconds =
      std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - began_).count();
  const std::string step = tool_ ? rest_of_line(tool_->output(), "Executing ") : "waiting for another worker";
  return fmt::format("synthesising {}, {} s: {}", flow_.design.top, seconds,
                     step.empty() ? "running " + fs::path(flow_.commands[command_].front()).stem().string()
                                  : step.substr(0, step.find_first_of("(.:")));
}

void Synthesis::after_command(int status) {
  const fs::path& folder = scratch_->path();
  if (status == 0 && command_ + 1 < flow_.commands.size()) {
    tool_.emplace(flow_.commands[++command_], folder);
    return;
  }
  if (status != 0 || !flow_.has_answer(folder)) {
    const std::string error = rest_of_line(tool_->output(), command_ == 0 ? "ERROR: " : "Error: ");
    throw std::runtime_error(fmt::format("{} could not synthesise {}: {}", flow_.tools, flow_.design.top,
                                         !error.empty() ? error
                                         : status != 0  ? fmt::format("it ended with status {}", status)
                                                        : "it left no report that can be used"));
  }
  answer_ = folder;
  try {
    for (const std::string& output : flow_.outputs) {
      write_file(cached_ / output, read_bytes(folder / output, uintmax_t{1} << 30U));
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it then runs again
  }
}

}  // namespace mulbench::fpga_sim
