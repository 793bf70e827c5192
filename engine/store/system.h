// What the store asks about the place where its file lies.
#pragma once

#include <filesystem>

namespace mulbench {

// Whether this user may change the file or folder, which exists.
bool is_writable(const std::filesystem::path& path);

// Whether other machines may have the folder mounted.
bool is_on_network(const std::filesystem::path& folder);

}  // namespace mulbench
