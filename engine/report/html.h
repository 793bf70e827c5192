// Pieces of HTML in which users' text stays text.
#pragma once

#include "engine/report/summary.h"

namespace mulbench::html {

// Markup, as opposed to text, so that nothing reaches a page unescaped by mistake.
struct Markup {
  std::string source;

  Markup& operator+=(const Markup& more) {
    source += more.source;
    return *this;
  }
  friend Markup operator+(Markup first, const Markup& second) { return first += second; }
};

Markup text(std::string_view plain);

// `tag` may have attributes after its name.
Markup element(std::string_view tag, const Markup& content);
Markup element(std::string_view tag, std::string_view plain);

// The figures alone, in as many tables as it takes to keep each within about that many letters.
Markup tables(const Summary& summary, size_t letters);

// For the clipboard. A spreadsheet may take it, so its cells are guarded as those of a CSV are.
Markup to_paste(const Table& table);

// An SVG file as an element that scales with the page. `id` keeps its own ids apart from other pictures'.
Markup inline_svg(std::string svg, const std::string& id, std::string_view description);

Markup page(std::string_view title, const Markup& body);

}  // namespace mulbench::html
