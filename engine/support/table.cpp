#include "engine/support/table.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/json.h"

namespace mulbench {
namespace {

bool is_whole(double value) {
  return value == std::floor(value) && std::abs(value) < 0x1p53;
}

std::string text_of(const Cell& cell, bool every_digit) {
  if (const auto* integer = std::get_if<int64_t>(&cell)) {
    return std::to_string(*integer);
  }
  if (const auto* number = std::get_if<double>(&cell)) {
    return every_digit && !is_whole(*number) ? fmt::format("{}", *number) : format_number(*number);
  }
  const auto* text = std::get_if<std::string>(&cell);
  return text != nullptr ? *text : "";
}

// Text with apostrophes of its own before the sign gets one more, so that taking one off restores it.
bool needs_guard(std::string_view text) {
  const size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

std::string csv_field(const Cell& cell) {
  std::string text = guarded_text(cell);
  // Spreadsheets also split at semicolons and tabs, and trim what is not in quotes.
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos && !text.starts_with(' ') &&
      !text.ends_with(' ')) {
    return text;
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

// Control characters would break the rows, or drive the terminal.
std::string printable(const Cell& cell) {
  std::string text = text_of(cell, false);
  std::ranges::replace_if(text, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
  return text;
}

}  // namespace

size_t letter_count(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; });
}

std::string format_number(double value) {
  return is_whole(value) || std::abs(value) >= 1000 ? fmt::format("{:.0f}", value)
                                                    : fmt::format("{:.4g}", value);
}

std::string to_text(const Table& table) {
  std::vector<std::vector<std::string>> lines{table.columns};
  if (!table.subheadings.empty()) {
    lines.push_back(table.subheadings);
  }
  std::vector<bool> numeric(table.columns.size());
  for (const std::vector<Cell>& row : table.rows) {
    std::vector<std::string>& line = lines.emplace_back();
    for (size_t column = 0; column < row.size(); ++column) {
      line.push_back(printable(row[column]));
      numeric[column] = numeric[column] || std::holds_alternative<double>(row[column]) ||
                        std::holds_alternative<int64_t>(row[column]);
    }
  }
  std::vector<size_t> widths(table.columns.size());
  for (const std::vector<std::string>& line : lines) {
    for (size_t column = 0; column < line.size(); ++column) {
      widths[column] = std::max(widths[column], letter_count(line[column]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& line : lines) {
    std::string row;
    for (size_t column = 0; column < line.size(); ++column) {
      const std::string padding(widths[column] - letter_count(line[column]), ' ');
      row += (numeric[column] ? padding + line[column] : line[column] + padding) + "  ";
    }
    text += row.erase(row.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string to_csv(const Table& table, char separator) {
  std::string text;
  const auto add_line = [&](const auto& cells) {
    for (size_t column = 0; column < cells.size(); ++column) {
      text += csv_field(cells[column]) + (column + 1 < cells.size() ? separator : '\n');
    }
  };
  add_line(table.columns);
  std::ranges::for_each(table.rows, add_line);
  return text;
}

std::string guarded_text(const Cell& cell) {
  const std::string text = text_of(cell, true);
  return std::holds_alternative<std::string>(cell) && needs_guard(text) ? '\'' + text : text;
}

std::string without_guard(std::string text) {
  return text.starts_with('\'') && needs_guard(text) ? text.substr(1) : std::move(text);
}

std::string to_json_rows(const Table& table) {
  Json rows = Json::array();
  for (const std::vector<Cell>& row : table.rows) {
    Json& object = rows.emplace_back();
    for (size_t column = 0; column < row.size(); ++column) {
      Json& field = object[table.columns[column]];
      std::visit(
          [&]<typename Held>(const Held& held) {
            if constexpr (!std::is_same_v<Held, std::monostate>) {
              field = held;
            }
          },
          row[column]);
    }
  }
  return to_line(rows, 2) + '\n';
}

}  // namespace mulbench
