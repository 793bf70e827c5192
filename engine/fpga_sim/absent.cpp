// Takes the place of simulator.cpp in a build without Verilator, which has no models to simulate.
#include "engine/fpga_sim/simulator.h"

namespace mulbench::fpga_sim {

std::string Simulator::version() {
  return {};
}

}  // namespace mulbench::fpga_sim
