// A user's code, read from the disk.
#pragma once

#include <filesystem>
#include <span>

#include "engine/description.h"
#include "engine/user_code.h"

namespace mulbench {

bool takes_code_file(const StudyDescription& study, const std::filesystem::path& file);

// Also reads the files that it links, and those that they include from their own folders or the options';
// for `imported` code, only those that were unpacked with it. The strategy is named after the file. Throws
// InputError or UsageError with the cause.
UserCode read_user_code(const StudyDescription& study, const std::filesystem::path& file,
                        const std::string& symbol = {}, bool imported = false,
                        const CodeOptions& options = {});

// The options, whose paths start from the folder `base`, with paths that start from the code's folder.
CodeOptions seen_from_code(CodeOptions options, const std::filesystem::path& base,
                           const std::filesystem::path& code_file);
// The reverse. With an empty `base` the paths become absolute.
CodeOptions seen_from(const std::filesystem::path& base, CodeOptions options,
                      const std::filesystem::path& code_file);

// With the text that its file has now. Unchanged if the file is gone or cannot be read.
UserCode read_again(const StudyDescription& study, const UserCode& code);

// The files that it was read from.
std::vector<std::filesystem::path> files_of(std::span<const UserCode> code);

// What UserCode::hash holds.
std::string hash_of(const UserCode& code);

// Letters, digits and the like, so that the name can stand in `strategy=A,B`.
std::string strategy_name(std::string_view text);

}  // namespace mulbench
