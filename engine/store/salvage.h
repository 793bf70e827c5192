#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mulbench {

// Copies what can be read of a database into a new one, and leaves it as it is. Returns a sentence on each
// run, and one on the whole. Throws InputError, making no file, if `saved` exists or no run can be read.
std::vector<std::string> salvage(const std::filesystem::path& damaged, const std::filesystem::path& saved);

}  // namespace mulbench
