// A user's code, written back to the disk.
#pragma once

#include <filesystem>

#include "engine/user_code.h"

namespace mulbench {

// Writes the code and its includes under `folder`, and returns the path of the code from there. Throws
// InputError for a name that would lead outside, since a run may come from anyone.
std::filesystem::path unpack_code(const UserCode& code, const std::filesystem::path& folder);

// The name in a line that reads #include "NAME" or .include "NAME". Empty for any other line.
std::string included_name(std::string_view line);

}  // namespace mulbench
