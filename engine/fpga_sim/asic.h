// A design in standard cells: Yosys and ABC map it, and OpenSTA times it. Nothing is placed, and no wires are
// counted.
#pragma once

#include "engine/fpga_sim/liberty.h"
#include "engine/fpga_sim/synthesis.h"

namespace mulbench::fpga_sim {

struct Silicon {
  double gates = 0;  // the cells' area over that of a NAND of two inputs
  double clock_hertz = 0;
  std::string path_start;  // of the critical path: a register or a port
  std::string path_end;
};

class AsicTools {
 public:
  // The library is the file that MULBENCH_LIBERTY names, or else the OSU's for 180 nm. Throws plugin::Skip
  // with what is missing and how to get it.
  AsicTools();

  // "Yosys 0.23, OpenSTA 2.0.17"
  [[nodiscard]] std::string versions() const;
  // Its name, and the start of its file's hash.
  [[nodiscard]] std::string library() const;
  // The design's clock is clk_i.
  [[nodiscard]] Flow flow(const Design& design) const;
  // From that flow's outputs. Empty if they are missing or damaged.
  [[nodiscard]] std::optional<Silicon> silicon_in(const std::filesystem::path& folder) const;

 private:
  Program yosys_;
  Program opensta_;
  std::string liberty_;
  Library library_;
};

}  // namespace mulbench::fpga_sim
