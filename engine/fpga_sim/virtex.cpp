#include "engine/fpga_sim/virtex.h"

#include <fstream>
#include <sstream>

#include <fmt/core.h>

namespace mulbench::fpga_sim {

namespace {

constexpr const char* kScriptFile = "synthesis.ys";
constexpr const char* kReportFile = "area.txt";

// `select -count` is used because the layout of `stat` changes between versions.
std::string script_for(const Design& design) {
  return design.yosys_reading() +
         fmt::format(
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

}  // namespace

// At this verbosity Yosys prints the title of each step, and errors.
Flow virtex_flow(const Program& yosys, const Design& design) {
  return {design,
          yosys.version,
          {{kScriptFile, script_for(design)}},
          {{yosys.path.string(), "-v", "2", "-s", kScriptFile}},
          {kReportFile},
          [](const std::filesystem::path& folder) { return area_in(folder).has_value(); }};
}

// A report is three lines of "N objects.", and then the longest path. If that is a loop, its length means
// nothing.
std::optional<Area> area_in(const std::filesystem::path& folder) {
  std::ifstream report(folder / kReportFile);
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

}  // namespace mulbench::fpga_sim
