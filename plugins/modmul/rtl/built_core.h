// A user's core, or one of ours with other parameters, built by this machine's Verilator and C++ compiler.
#pragma once

#include "engine/fpga_sim/design.h"
#include "plugins/modmul/core.h"

namespace mulbench::modmul {

// It is kept in the cache. Throws plugin::Skip without the tools, and BuildFailure for a design that
// Verilator refuses or that has the wrong ports.
std::unique_ptr<Core> build_core(const fpga_sim::Design& design);

// "Verilator 5.006". Throws plugin::Skip if there is none.
std::string installed_verilator();

// The text of one of this study's files, or of the simulator's, by its path in the project.
std::string embedded_file(const std::string& path);

}  // namespace mulbench::modmul
