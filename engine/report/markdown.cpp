#include <algorithm>

#include "engine/report/summary.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

// Entities where they exist, since not every dialect takes a backslash before those signs.
std::string markdown_escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (letter == '<' || letter == '>' || letter == '&') {
      safe += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : "&amp;";
    } else if (std::iscntrl(static_cast<unsigned char>(letter)) != 0) {
      safe += ' ';
    } else {
      safe.append(std::string_view("\\`*_[]|~$#").find(letter) != std::string_view::npos ? 1 : 0, '\\') +=
          letter;
    }
  }
  return safe;
}

}  // namespace

std::string to_markdown(const Summary& summary) {
  constexpr size_t kTextColumns = 2;
  std::vector<std::vector<std::string>> lines{{markdown_escaped(summary.row_heading), "Origin"}};
  std::ranges::transform(summary.columns, std::back_inserter(lines[0]), markdown_escaped);
  for (const Summary::Row& row : summary.rows) {
    std::vector<std::string>& line =
        lines.emplace_back(std::vector{markdown_escaped(row.label), std::string(to_string(row.origin))});
    for (size_t column = 0; column < summary.columns.size(); ++column) {
      line.push_back(row.text_at(column));
    }
  }
  std::vector<size_t> widths(lines[0].size(), 3);
  for (const std::vector<std::string>& line : lines) {
    for (size_t column = 0; column < line.size(); ++column) {
      widths[column] = std::max(widths[column], letter_count(line[column]));
    }
  }
  std::vector<std::string>& rule = *lines.emplace(lines.begin() + 1);
  for (const size_t width : widths) {
    rule.push_back(std::string(width - 1, '-') + (rule.size() < kTextColumns ? '-' : ':'));
  }

  std::string text = "**" + markdown_escaped(summary.caption) + "**";
  text += summary.column_heading.empty() ? "\n\n"
                                         : " Columns: " + markdown_escaped(summary.column_heading) + ".\n\n";
  for (const std::vector<std::string>& line : lines) {
    for (size_t column = 0; column < line.size(); ++column) {
      const std::string padding(widths[column] - letter_count(line[column]), ' ');
      text += "| " + (column < kTextColumns ? line[column] + padding : padding + line[column]) + ' ';
    }
    text += "|\n";
  }
  for (const std::string& note : summary.notes) {
    text += '\n' + markdown_escaped(note) + '\n';
  }
  return text;
}

}  // namespace mulbench
