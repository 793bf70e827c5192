// A lecturer's choice of chapter, sides, settings and operands, as a TOML file.
#pragma once

#include <filesystem>

#include "engine/lesson/outline.h"

namespace mulbench::lesson {

struct SavedChoice {
  std::string study;
  Selection selection;
};

// Both throw InputError with the cause. The first refuses a choice that shows a user's kernel.
void write_choice(const std::filesystem::path& file, const SavedChoice& choice);
SavedChoice read_choice(const std::filesystem::path& file);

// With the chapter's own sides if it names none. Throws UsageError for anything that is not on offer.
Selection offered(const Outline& outline, Selection selection);

}  // namespace mulbench::lesson
