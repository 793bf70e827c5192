#include "plugins/modmul/rtl/waveform.h"

#include <cmath>

#include <fmt/core.h>

#include "engine/files.h"
#include "engine/fpga_sim/virtex.h"
#include "plugins/modmul/rtl/driver.h"

namespace mulbench::modmul {
namespace {

constexpr size_t kStreamLength = 3;

// GTKWave's save file, which opens at `first_cycle`. A line that starts with @ sets how the signals after it
// are shown, and the one with * sets the zoom: minus the logarithm of the picoseconds in 200 pixels.
// GTKWave reads the paths as relative to where this file really is, so the folder may move.
std::string layout(double clock_hertz, int first_cycle) {
  constexpr double kPixelsPerCycle = 70;
  const double period = 1e12 / clock_hertz;
  return fmt::format(
      "[savefile] \"/kept/waveform.gtkw\"\n[dumpfile] \"/kept/waveform.vcd\"\n"
      "[size] 1300 700\n[timestart] {:.0f}\n*{:.3f} -1\n"
      "@28\nTOP.clk_i\nTOP.rst_ni\n"
      "@200\n-Modulus\n@28\nTOP.modulus_valid_i\nTOP.modulus_ready_o\n@22\nTOP.modulus_i[520:0]\n"
      "@200\n-Operands\n@28\nTOP.operand_valid_i\nTOP.operand_ready_o\n@22\nTOP.a_i[520:0]\nTOP.b_i[520:0]\n"
      "@200\n-Result\n@28\nTOP.result_valid_o\nTOP.result_ready_i\n@22\nTOP.result_o[520:0]\n"
      "@200\n-Activity\n@2024\n^1 /kept/states.txt\nTOP.status_o.state[3:0]\n"
      "@28\nTOP.status_o.multiplier\n"
      "TOP.status_o.adder\nTOP.status_o.side_adder\nTOP.status_o.corrector\n",
      first_cycle * period, -std::log2(period * 200 / kPixelsPerCycle));
}

std::string state_names(const Strategy& strategy) {
  std::string lines;
  for (size_t state = 0; state < strategy.states.size(); ++state) {
    lines += fmt::format("{} {}\n", state, strategy.states[state]);
  }
  return lines;
}

}  // namespace

void keep_files(const Variant& variant, const Integer& modulus, std::span<const Operands> operands,
                double clock_hertz, const std::filesystem::path& directory) {
  const fpga_sim::Design& design = variant.design();
  design.write_sources(directory);
  write_file(directory / "synthesis.ys", fpga_sim::virtex_flow({}, design).scripts.front().text);
  write_file(directory / "states.txt", state_names(variant.strategy()));

  const std::unique_ptr<Core> core = variant.make_core();
  core->simulator().record(clock_hertz);
  SetUp set_up;
  const auto save = [&] {
    write_file(directory / "waveform.vcd", core->simulator().waveform());
    write_file(directory / "waveform.gtkw", layout(clock_hertz, set_up.cycles + 2));
  };
  try {
    Driver driver(*core);
    set_up = driver.load_modulus(modulus);
    driver.multiply(operands.back());
    driver.stream(operands.last(kStreamLength));
  } catch (const CycleLimitReached&) {
    save();
    throw;
  }
  save();
}

}  // namespace mulbench::modmul
