// Folders that mulbench fills and the user may then edit: what `--keep` saves, and sketches.
#pragma once

#include <map>
#include <vector>

#include "engine/files.h"

namespace mulbench {

// Contents, by their paths from a folder.
using FileSet = std::map<std::string, std::string>;

// All that is under the folder, without the record that save_generated() keeps there.
FileSet read_folder(const std::filesystem::path& folder);

// Replaces only files that are still as it wrote them. One that was edited, or is among the inputs, stays,
// and its successor goes beside it with `.new` after its name. Returns a sentence for each such file. Throws
// InputError with the cause.
std::vector<std::string> save_generated(const std::filesystem::path& folder, const FileSet& files,
                                        Inputs inputs = {});

}  // namespace mulbench
