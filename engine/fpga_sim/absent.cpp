// Takes the place of simulator.cpp in a build without Verilator, which has no models to simulate.
#include "engine/fpga_sim/simulator.h"
#include "engine/plugin/back_ends.h"

namespace mulbench::fpga_sim {

void Simulator::record(double /*clock_hertz*/) {
  plugin::skip_without(plugin::BackEnd::Rtl);
}

std::string Simulator::waveform() {
  plugin::skip_without(plugin::BackEnd::Rtl);
}

std::string Simulator::version() {
  return {};
}

}  // namespace mulbench::fpga_sim
