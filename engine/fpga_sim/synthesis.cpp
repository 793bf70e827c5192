#include "engine/fpga_sim/synthesis.h"

#include <fstream>
#include <sstream>
#include <thread>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/support/sha256.h"

namespace mulbench::fpga_sim {
namespace {

constexpr const char* kScriptFile = "synthesis.ys";
constexpr const char* kReportFile = "area.txt";
constexpr std::chrono::seconds kVersionPatience{20};

// The rest of the line after the last `marker`, or nothing.
std::string rest_of_line(const std::string& text, std::string_view marker) {
  const size_t found = text.rfind(marker);
  if (found == std::string::npos) {
    return "";
  }
  const size_t start = found + marker.size();
  return text.substr(start, text.find('\n', start) - start);
}

// A report is three lines of "N objects.", and then the longest path. Empty if it is missing or damaged,
// or if the path is a loop, whose length means nothing.
std::optional<Area> read_report(const std::filesystem::path& file) {
  std::ifstream report(file);
  Area area;
  for (int64_t* count : {&area.luts, &area.flip_flops, &area.dsps}) {
    if (std::string word; !(report >> *count >> word) || word != "objects.") {
      return std::nullopt;
    }
  }
  for (std::string line; std::getline(report, line);) {
    if (line.find("Detected loop") != std::string::npos) {
      break;
    }
    std::istringstream length(rest_of_line(line, "(length="));
    if (char close = 0; length >> area.logic_depth >> close && close == ')') {
      return area;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Yosys> find_yosys() {
  const std::optional<std::filesystem::path> program = find_program("yosys");
  if (!program) {
    return std::nullopt;
  }
  Tool tool({program->string(), "-V"}, program->parent_path());
  if (tool.wait(kVersionPatience) != 0) {
    return std::nullopt;
  }
  return Yosys{*program, tool.output().substr(0, tool.output().find('\n'))};
}

// `select -count` is used because the layout of `stat` changes between versions.
std::string synthesis_script(const Design& design) {
  std::string script = "read_verilog -sv -noautowire";
  for (const SourceFile& source : design.sources) {
    script += ' ' + source.name;
  }
  script += '\n';
  for (const auto& [name, value] : design.parameters) {
    script += fmt::format("chparam -set {} {} {}\n", name, value, design.top);
  }
  return script + fmt::format(
                      "# ABC then works in this folder, and leaves nothing elsewhere if it is stopped.\n"
                      "scratchpad -set abc.nocleanup 1\n"
                      "# A register inside a DSP block would be neither counted nor seen to end a path.\n"
                      "scratchpad -set xilinx_dsp.multonly 1\n"
                      "synth_xilinx -family xc6v -top {0} -flatten -noiopad -noclkbuf\n"
                      "check -assert\n"
                      "# LUTs, flip-flops, DSP blocks, and the longest path that crosses no flip-flop.\n"
                      "tee -o {1} select -count t:LUT* t:INV t:SRL*\n"
                      "tee -a {1} select -count t:FD*\n"
                      "tee -a {1} select -count t:DSP*\n"
                      "tee -a {1} ltp t:FD* t:SRL* %u %n\n",
                      design.top, kReportFile);
}

Synthesis::Synthesis(Yosys yosys, Design design, const std::filesystem::path& cache)
    : yosys_(std::move(yosys)),
      design_(std::move(design)),
      cache_file_(cache /
                  fmt::format("{}-{:.32}.txt", design_.top,
                              sha256_hex(design_.hash() + yosys_.version + synthesis_script(design_)))) {
  std::error_code runs_without_a_cache;
  std::filesystem::create_directories(cache, runs_without_a_cache);
  lock_.emplace(std::filesystem::path(cache_file_).replace_extension("lock"));
}

std::optional<Area> Synthesis::wait(std::chrono::milliseconds patience) {
  if (!area_ && !tool_) {
    const bool is_our_turn = lock_->try_lock();
    area_ = read_report(cache_file_);
    if (!area_ && is_our_turn) {
      start();
    } else if (!area_) {
      std::this_thread::sleep_for(patience);
    }
  }
  if (!area_ && tool_) {
    if (const std::optional<int> status = tool_->wait(patience)) {
      area_ = finish(*status);
    }
  }
  if (area_) {
    lock_.reset();
  }
  return area_;
}

std::string Synthesis::progress() const {
  const auto seconds =
      std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - began_).count();
  const std::string step = tool_ ? rest_of_line(tool_->output(), "Executing ") : "waiting for another worker";
  return fmt::format("synthesising {}, {} s: {}", design_.top, seconds,
                     step.empty() ? "starting Yosys" : step.substr(0, step.find_first_of("(.:")));
}

void Synthesis::start() {
  const std::filesystem::path& folder = scratch_.emplace().path();
  design_.write_sources(folder);
  write_file(folder / kScriptFile, synthesis_script(design_));
  // At this verbosity it prints the title of each step, and errors.
  tool_.emplace(std::vector<std::string>{yosys_.program.string(), "-v", "2", "-s", kScriptFile}, folder);
}

Area Synthesis::finish(int status) {
  const std::filesystem::path report = scratch_->path() / kReportFile;
  const std::optional<Area> area = read_report(report);
  if (status != 0 || !area) {
    const std::string error = rest_of_line(tool_->output(), "ERROR: ");
    throw std::runtime_error(fmt::format("{} could not synthesise {}: {}", yosys_.version, design_.top,
                                         !error.empty() ? error
                                         : status != 0  ? fmt::format("it ended with status {}", status)
                                                        : "it left no report that can be used"));
  }
  try {
    constexpr uintmax_t kLongestReport = 16 << 20;
    write_file(cache_file_, read_bytes(report, kLongestReport));
  } catch (const InputError&) {
    return *area;  // a cache that cannot be written costs only time
  }
  return *area;
}

}  // namespace mulbench::fpga_sim
