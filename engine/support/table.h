// Rows of cells, and the formats that every command prints them in.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace mulbench {

// Integers are kept apart from doubles since a seed needs 63 bits.
using Cell = std::variant<std::monostate, int64_t, double, std::string>;

struct Table {
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows = {};
  std::vector<std::string> subheadings = {};  // a second header line, for the terminal only
};

std::string to_text(const Table& table);
// With every digit. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string guarded_text(const Cell& cell);
// The text as it was before that.
std::string without_guard(std::string text);
// Guarded cells, with RFC 4180 quoting.
std::string to_csv(const Table& table, char separator = ',');
// An array with one object for each row.
std::string to_json_rows(const Table& table);

// Of UTF-8 text.
size_t letter_count(const std::string& text);

// For people: whole numbers in full, others to four significant digits.
std::string format_number(double value);

}  // namespace mulbench
