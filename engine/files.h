#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mulbench {

// Writes beside the file and renames, so a failure leaves what was there. Throws InputError with the cause.
void write_file(const std::filesystem::path& file, std::string_view contents);

// Throws InputError with the cause.
std::string read_bytes(const std::filesystem::path& file, uintmax_t max_bytes);

// The file as UTF-8 without a byte-order mark; UTF-16 is converted. Throws InputError with the cause.
std::string read_text_file(const std::filesystem::path& file, uintmax_t max_bytes);

}  // namespace mulbench
