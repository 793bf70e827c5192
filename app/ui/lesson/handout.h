#pragma once

#include <filesystem>

#include "engine/client/lesson_words.h"

namespace mulbench::ui {

// Writes a PDF with a page for each sheet, and beside it NAME-key.pdf with the answers, whose name it
// returns. Throws InputError with the cause.
std::filesystem::path export_handout(const std::string& title, const std::vector<lesson::Sheet>& sheets,
                                     const std::filesystem::path& file);

}  // namespace mulbench::ui
