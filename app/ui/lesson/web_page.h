// A lesson as one page that needs no network. Its pictures are what the window's own painters drew, as SVG,
// so the page's script knows nothing of views.
#pragma once

#include <filesystem>
#include <span>

#include "engine/client/lesson_show.h"

namespace mulbench::ui {

// Throws InputError with the cause.
void export_web_page(std::span<const lesson::Show> chapters, bool dark, const std::filesystem::path& file);

}  // namespace mulbench::ui
