// The exports that are text, as the command and the window both write them.
#pragma once

#include "app/lab/graphics.h"

namespace mulbench {

enum class FileKind : uint8_t {
  Data,     // .csv .json: all of the runs
  Table,    // .md .tex .bib: what the chart shows
  Picture,  // .png .svg .pdf .tikz .pgf
  Report,   // .html
};

// By the extension, in any case. Throws UsageError, naming the valid ones.
FileKind kind_of_export(const std::filesystem::path& file);

// What a file of that name, other than a picture, is to hold. Data needs no `spec`, and only a report `draw`.
std::string exported_text(const std::filesystem::path& file, std::span<const Run* const> runs,
                          const ChartSpec& spec, const decltype(Graphics::export_chart)& draw,
                          bool grey = false);

}  // namespace mulbench
