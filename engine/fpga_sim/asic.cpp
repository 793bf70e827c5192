#include "engine/fpga_sim/asic.h"

#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/plugin/study.h"
#include "engine/support/sha256.h"

namespace mulbench::fpga_sim {

namespace {

namespace fs = std::filesystem;

constexpr const char* kUsualLibrary = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
constexpr double kTrialPeriod = 1000;  // in ns; the slack then gives the shortest

// ABC cannot map a cell with two outputs, so Yosys places the full adders. One with a constant input is left
// to ABC.
constexpr const char* kAdderMap = R"((* techmap_celltype = "$fa" *)
module full_adders (A, B, C, X, Y);
  parameter WIDTH = 1, _TECHMAP_CONSTMSK_A_ = 0, _TECHMAP_CONSTMSK_B_ = 0, _TECHMAP_CONSTMSK_C_ = 0;
  localparam [WIDTH-1:0] CONSTANT = _TECHMAP_CONSTMSK_A_ | _TECHMAP_CONSTMSK_B_ | _TECHMAP_CONSTMSK_C_;
  input [WIDTH-1:0] A, B, C;
  output [WIDTH-1:0] X, Y;
  genvar i;
  for (i = 0; i < WIDTH; i = i + 1)
    if (CONSTANT[i]) assign {{X[i], Y[i]}} = {{A[i] & B[i] | (A[i] ^ B[i]) & C[i], A[i] ^ B[i] ^ C[i]}};
    else {} adder (.{}(A[i]), .{}(B[i]), .{}(C[i]), .{}(X[i]), .{}(Y[i]));
endmodule
)";

constexpr const char* kMapping = R"(read_liberty -overwrite -lib cells.lib
hierarchy -check -top {top}
proc
flatten
opt -nodffe -nosdff
wreduce
peepopt
opt_clean
# Sums and products become carry-save trees, each with one prefix adder at its end.
alumacc
memory
maccmap
{adders}techmap
opt_expr -mux_bool
opt_clean -purge
check -assert
# Timing assumes one rising edge, and no latches.
select -assert-none t:$_DFF_N* t:$_DLATCH*
rename -wire t:$_DFF*
dfflibmap -liberty cells.lib
scratchpad -set abc.nocleanup 1
abc -liberty cells.lib -constr abc.constraints -script abc.script
setundef -zero
splitnets
opt_clean -purge
tee -o cells.txt stat -liberty cells.lib
write_verilog -noattr -noexpr -nohex -nodec -simple-lhs netlist.v
)";

constexpr const char* kTiming = R"(read_liberty cells.lib
set_cmd_units -time ns
read_verilog netlist.v
link_design {}
create_clock -name clock -period {} [get_ports clk_i]
set_input_delay 0 -clock clock [delete_from_list [all_inputs] [get_ports clk_i]]
set_output_delay 0 -clock clock [all_outputs]
report_checks -digits 3 > timing.txt
exit
)";

std::string text_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

// "Startpoint: u_datapath.p_q[7]$_DFF_P_ (rising edge ..."
std::string point_in(const std::string& report, std::string_view label) {
  std::string name = rest_of_line(report, label);
  std::erase(name, '\\');
  return name.substr(0, name.find_first_of("$ "));
}

Program required(const std::optional<Program>& program, const char* name, const char* package) {
  if (!program) {
    throw plugin::Skip(
        fmt::format("synthesis=asic needs {}, and none on PATH runs: install the package {}", name, package));
  }
  return *program;
}

}  // namespace

AsicTools::AsicTools()
    : yosys_(required(find_yosys(), "Yosys", "yosys")),
      opensta_(required(find_opensta(), "OpenSTA", "opensta")) {
  const char* named = std::getenv("MULBENCH_LIBERTY");
  const fs::path file = named != nullptr && *named != '\0' ? named : kUsualLibrary;
  if (file == kUsualLibrary && !fs::exists(file)) {
    throw plugin::Skip(
        "synthesis=asic needs a cell library: install the package qflow-tech-osu018, or name a Liberty file "
        "in MULBENCH_LIBERTY");
  }
  try {
    liberty_ = read_bytes(file, uintmax_t{256} << 20U);
    library_ = parse_liberty(liberty_);
  } catch (const InputError& error) {
    throw plugin::Skip(fmt::format("MULBENCH_LIBERTY: {}", error.what()));
  } catch (const std::runtime_error& error) {
    throw plugin::Skip(fmt::format("{} {}", file.filename().string(), error.what()));
  }
}

std::string AsicTools::versions() const {
  return yosys_.version + ", " + opensta_.version;
}

std::string AsicTools::library() const {
  return fmt::format("{} ({:.12})", library_.name, sha256_hex(liberty_));
}

Flow AsicTools::flow(const Design& design) const {
  const std::optional<FullAdder>& adder = library_.full_adder;
  Flow flow{design,
            versions(),
            {{"cells.lib", liberty_},
             {"asic.ys", design.yosys_reading() +
                             fmt::format(kMapping, fmt::arg("top", design.top),
                                         fmt::arg("adders", adder ? "techmap -map full_adders.map\n" : ""))},
             {"abc.constraints", fmt::format("set_driving_cell {}\nset_load 0.05\n", library_.inverter)},
             {"abc.script", "&get -n\n&st\n&nf\n&put\nbuffer -p\nupsize\ndnsize\n"},
             {"timing.tcl", fmt::format(kTiming, design.top, kTrialPeriod)}},
            {{yosys_.path.string(), "-v", "2", "-s", "asic.ys"},
             {opensta_.path.string(), "-no_splash", "-no_init", "-exit", "timing.tcl"}},
            {"netlist.v", "cells.txt", "timing.txt"},
            [this](const fs::path& folder) { return silicon_in(folder).has_value(); }};
  if (adder) {
    flow.scripts.push_back(
        {"full_adders.map", fmt::format(kAdderMap, adder->cell, adder->inputs[0], adder->inputs[1],
                                        adder->inputs[2], adder->carry, adder->sum)});
  }
  return flow;
}

std::optional<Silicon> AsicTools::silicon_in(const fs::path& folder) const {
  const std::string cells = text_of(folder / "cells.txt");
  const std::string timing = text_of(folder / "timing.txt");
  const std::string area_line = rest_of_line(cells, "Chip area for ");
  const size_t slack_at = timing.rfind("slack (");
  double area = 0;
  double slack = 0;
  // A cell that the library lacks would have no area and no delay.
  if (slack_at == std::string::npos || cells.find("is unknown") != std::string::npos ||
      !(std::istringstream(rest_of_line(area_line, ": ")) >> area) ||
      !(std::istringstream(timing.substr(timing.rfind('\n', slack_at) + 1)) >> slack)) {
    return std::nullopt;
  }
  return Silicon{area / library_.nand2_area, 1e9 / (kTrialPeriod - slack), point_in(timing, "Startpoint: "),
                 point_in(timing, "Endpoint: ")};
}

}  // namespace mulbench::fpga_sim
