#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace mulbench {

// The files that a command reads, its database among them.
using Inputs = std::span<const std::filesystem::path>;

// Throws UsageError if the name leads to one of the inputs, by any spelling or link, or to any SQLite
// database or its journal.
void check_may_write(const std::filesystem::path& file, Inputs inputs);

// Checks as above, then writes beside the file and renames, so a failure leaves what was there. Throws
// InputError with the cause.
void write_file(const std::filesystem::path& file, std::string_view contents, Inputs inputs = {});

// Both throw InputError with the cause.
void make_folder(const std::filesystem::path& folder);
std::string read_bytes(const std::filesystem::path& file, uintmax_t max_bytes);

}  // namespace mulbench
