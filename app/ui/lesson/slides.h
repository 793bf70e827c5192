#pragma once

#include <filesystem>
#include <span>

#include "engine/client/lesson_show.h"

namespace mulbench::ui {

// A PDF with a title page for each chapter, and a page for each of its key frames. Returns how many pages
// there are. Throws InputError with the cause.
int export_slides(std::span<const lesson::Show> chapters, bool dark, const std::filesystem::path& file);

}  // namespace mulbench::ui
