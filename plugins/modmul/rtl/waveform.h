#pragma once

#include "plugins/modmul/strategies.h"

namespace mulbench::modmul {

// Writes what --keep saves: waveform.vcd with a GTKWave layout, and the RTL with its Yosys script.
// The waveform has a reset, the set-up, the last pair of `operands` alone, and the last three as a stream.
// A core that is wrong or never answers still gets one.
void keep_files(const Variant& variant, const Integer& modulus, std::span<const Operands> operands,
                double clock_hertz, const std::filesystem::path& directory);

}  // namespace mulbench::modmul
