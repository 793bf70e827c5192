// Runs a synthesis flow beside the worker, and keeps its answers.
#pragma once

#include <functional>
#include <optional>

#include "engine/fpga_sim/design.h"
#include "engine/fpga_sim/file_lock.h"
#include "engine/tool.h"

namespace mulbench::fpga_sim {

struct Program {
  std::filesystem::path path;
  std::string version;  // "Yosys 0.23 (git sha1 7ce5011c24b)"
};

// Those on PATH, if they answer.
std::optional<Program> find_yosys();
std::optional<Program> find_opensta();

struct Flow {
  Design design;
  std::string tools;  // their versions
  std::vector<SourceFile> scripts;
  std::vector<std::vector<std::string>> commands;
  std::vector<std::string> outputs;
  // Whether the reports in a folder can be used.
  std::function<bool(const std::filesystem::path&)> has_answer;

  void write_inputs(const std::filesystem::path& directory) const;
};

// The rest of the line after the last `marker`, or nothing.
std::string rest_of_line(const std::string& text, std::string_view marker);

// One run of a flow, unless `cache` has its answer for this design, these scripts and these versions.
// Processes that want the same answer wait for the first. Destroying this ends the run.
class Synthesis {
 public:
  Synthesis(Flow flow, const std::filesystem::path& cache);

  // The folder with the outputs, while this lasts. Empty if it is still at work after `patience`. Throws
  // std::runtime_error, with the tool's words, if it fails.
  std::optional<std::filesystem::path> wait(std::chrono::milliseconds patience);
  // "synthesising tuned, 12 s: ABC pass"
  [[nodiscard]] std::string progress() const;

 private:
  void after_command(int status);

  Flow flow_;
  std::filesystem::path cached_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::optional<FileLock> lock_;
  std::optional<ScratchDirectory> scratch_;
  size_t command_ = 0;
  std::optional<Tool> tool_;
  std::optional<std::filesystem::path> answer_;
};

}  // namespace mulbench::fpga_sim
