// A user's code, to and from the disk.
#pragma once

#include <filesystem>

#include "engine/description.h"
#include "engine/user_code.h"

namespace mulbench {

bool takes_code_file(const StudyDescription& study, const std::filesystem::path& file);

// Also reads the files that it includes by a relative name in quotes. The strategy is named after the file.
// Throws InputError with the cause.
UserCode read_user_code(const StudyDescription& study, const std::filesystem::path& file,
                        const std::string& symbol = {});

// With the text that its file has now. Unchanged if the file is gone or cannot be read.
UserCode read_again(const StudyDescription& study, const UserCode& code);

// Letters, digits and the like, so that the name can stand in `strategy=A,B`.
std::string strategy_name(std::string_view text);

// Writes the code and its includes under `folder`, and returns the path of the code from there. Throws
// InputError for a name that would lead outside, since a run may come from anyone.
std::filesystem::path unpack_code(const UserCode& code, const std::filesystem::path& folder);

// The name in a line that reads #include "NAME" or .include "NAME". Empty for any other line.
std::string included_name(std::string_view line);

}  // namespace mulbench
