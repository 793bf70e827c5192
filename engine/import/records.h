// Splits a table's text into cells, and finds its header among whatever stands above it.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mulbench {

inline constexpr size_t kMaxLineBytes = 1U << 20U;

// Throws InputError.
[[noreturn]] void refuse_line(size_t line, const std::string& problem);

// LF, CRLF and a lone CR count as one each.
size_t count_line_ends(std::string_view text);

struct Record {
  size_t line = 0;  // on which it starts
  std::string_view text;
  std::vector<std::string> cells;
  bool has_line_end = false;
};

// RFC 4180, with any line end and with spaces allowed around quotes.
class RecordReader {
 public:
  RecordReader(std::string_view text, char separator, size_t first_line)
      : rest_(text), separator_(separator), line_(first_line) {}

  // False at the end. Throws InputError for a line that is too long, or a quote that is not closed.
  bool next(Record& record);

 private:
  void read_quoted(std::string& cell);
  void skip_spaces();

  std::string_view rest_;
  char separator_;
  size_t line_;
};

struct Header {
  size_t offset = 0;  // of its line
  size_t line = 0;
  char separator = ',';
  std::vector<std::string> titles = {};  // as written
  std::vector<std::string> names = {};   // folded
  std::string value_unit = {};           // from a title such as "value (ms)"
  std::set<std::string> above = {};      // the lines before it, tidied
  // In a table with a column of values for each size, the sizes by column. Those columns are all named
  // "value".
  std::map<size_t, int64_t> sizes = {};
  size_t row_names = 0;  // the column of such a table that says what each row is
  bool typeset = false;  // it was Markdown or LaTeX

  [[nodiscard]] std::optional<size_t> column(std::string_view name) const;
  // Of the columns that every table needs.
  [[nodiscard]] std::vector<std::string> missing() const;
};

// The first line near the top that has the columns which a table needs, or else the one that comes nearest.
// A line of sizes counts as having `value`.
Header find_header(std::string_view text);

}  // namespace mulbench
