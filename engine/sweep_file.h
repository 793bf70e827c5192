// Sweeps as TOML files (docs/commands.md).
#pragma once

#include <filesystem>

#include "engine/catalog.h"
#include "engine/sweep.h"

namespace mulbench {

// Throws InputError, as "FILE: line N: cause".
Sweep read_sweep_file(const std::filesystem::path& file, const Catalog& catalog);

// Names the user's code by its path from the file. Throws InputError with the cause.
void write_sweep_file(const std::filesystem::path& file, const Sweep& sweep);

}  // namespace mulbench
