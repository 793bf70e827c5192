// Sweeps as TOML files (docs/commands.md).
#pragma once

#include <filesystem>

#include "engine/client/catalog.h"
#include "engine/sweep/sweep.h"

namespace mulbench {

// Throws InputError, as "FILE: line N: cause".
Sweep read_sweep_file(const std::filesystem::path& file, const Catalog& catalog,
                      const std::string& encoding = "UTF-8");

// Names the user's code by its path from the file. Code that has no file is written beside it, and what is
// returned tells of any edited copy there. Throws InputError with the cause.
std::vector<std::string> write_sweep_file(const std::filesystem::path& file, const Sweep& sweep);

}  // namespace mulbench
