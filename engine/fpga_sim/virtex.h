// The size of a design on a Virtex-6, from Yosys. Nothing is placed or routed, so there is no clock rate.
#pragma once

#include "engine/fpga_sim/synthesis.h"

namespace mulbench::fpga_sim {

struct Area {
  int64_t luts = 0;  // with inverters, which take a LUT each
  int64_t flip_flops = 0;
  int64_t dsps = 0;
  int64_t logic_depth = 0;  // the most cells on a path between registers or ports, whatever their delays

  bool operator==(const Area&) const = default;
};

// Its one script is synthesis.ys.
Flow virtex_flow(const Program& yosys, const Design& design);
// From that flow's outputs. Empty if they are missing or damaged.
std::optional<Area> area_in(const std::filesystem::path& folder);

}  // namespace mulbench::fpga_sim
