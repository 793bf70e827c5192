#include "engine/import/typeset.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>
#include <vector>

#include "engine/import/cell_text.h"
#include "engine/import/records.h"

namespace mulbench {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr size_t kSearchedBytes = 1U << 20U;  // for the start of a table
constexpr const char* kSecondTable = "a second table starts here. Import one at a time";

using Cells = std::vector<std::string>;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : size_t{!text.empty()});
  return line;
}

std::string row_of(const Cells& cells) {
  std::string row;
  for (const std::string& cell : cells) {
    row += row.empty() ? "\"" : "\t\"";
    for (const char letter : tidied(cell)) {
      row.append(letter == '"' ? 2 : 1, letter);
    }
    row += '"';
  }
  return row;
}

// "10:15:02.120 -> "
size_t timestamp_length(std::string_view line) {
  constexpr std::string_view kForm = "00:00:00.000 -> ";
  const bool fits = std::ranges::equal(line.substr(0, kForm.size()), kForm, [](char letter, char form) {
    return form == '0' ? letter >= '0' && letter <= '9' : letter == form;
  });
  return fits ? kForm.size() : 0;
}

// |---|--:|, which follows the header.
bool is_markdown_rule(std::string_view line) {
  return line.find('|') != kNone && line.find('-') != kNone && line.find_first_not_of("|-: \t") == kNone;
}

std::string without_emphasis(std::string cell) {
  cell = tidied(cell);
  while (cell.size() > 2 && cell.front() == cell.back() &&
         std::string_view("*_`").find(cell.front()) != kNone) {
    cell = cell.substr(1, cell.size() - 2);
  }
  const size_t link = cell.find("](");
  return cell.starts_with('[') && cell.ends_with(')') && link != kNone ? cell.substr(1, link - 1) : cell;
}

Cells markdown_cells(const std::string& line) {
  Cells cells(1);
  for (size_t at = size_t{line.starts_with('|')}; at < line.size(); ++at) {
    if (line[at] == '\\' && std::ispunct(static_cast<unsigned char>(line[at + 1])) != 0) {
      cells.back() += line[++at];
    } else if (line[at] != '|') {
      cells.back() += line[at];
    } else if (at + 1 < line.size()) {
      cells.emplace_back();
    }
  }
  std::ranges::transform(cells, cells.begin(), without_emphasis);
  return cells;
}

std::string from_markdown(std::string_view text) {
  std::string table;
  bool found = false;
  bool inside = false;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    std::string_view ahead = text;
    const bool is_header = is_markdown_rule(take_line(ahead)) && !inside;
    if (is_header && std::exchange(found, true)) {
      refuse_line(number, kSecondTable);
    }
    inside = (inside || is_header) && line.find('|') != kNone;
    table += (inside && !is_markdown_rule(line) ? row_of(markdown_cells(tidied(line))) : "") + '\n';
  }
  return table;
}

// Knows the commands that only set a cell's look. Any other stays in the cell, so that a number with it is
// refused.
class TabularReader {
 public:
  explicit TabularReader(std::string_view text) : text_(text), rest_(text) {}

  std::string read() {
    skip_to_tabular();
    const bool has_width = take_group() != "tabular";
    take_group();
    if (has_width) {
      take_group();
    }
    while (!rest_.empty() && !rest_.starts_with("\\end{tabular")) {
      read_token();
    }
    end_row();
    if (skip_to_tabular()) {
      refuse_line(line(), kSecondTable);
    }
    return table_;
  }

 private:
  size_t line() {
    const size_t at = text_.size() - rest_.size();
    lines_ += count_line_ends(text_.substr(counted_, at - counted_));
    counted_ = at;
    return lines_;
  }

  // Stops before the environment's name.
  bool skip_to_tabular() {
    while (!rest_.empty() && !rest_.starts_with("\\begin{tabular")) {
      rest_.starts_with('%') ? void(take_line(rest_))
                             : rest_.remove_prefix(std::min<size_t>(rest_.size(), rest_[0] == '\\' ? 2 : 1));
    }
    rest_.remove_prefix(std::min(rest_.find('{'), rest_.size()));
    return !rest_.empty();
  }

  // The next {argument}, after any [option] or (trim).
  std::string_view take_group() {
    rest_.remove_prefix(std::min(rest_.find('{'), rest_.size()));
    size_t end = 0;
    for (int depth = 0;
         end < rest_.size() && (depth += int{rest_[end] == '{'} - int{rest_[end] == '}'}) > 0;) {
      ++end;
    }
    const std::string_view group = rest_.substr(0, end).substr(std::min<size_t>(end, 1));
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return group;
  }

  size_t take_count() {
    constexpr size_t kMostSpanned = 1000;
    const std::string_view digits = take_group();
    size_t count = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
    if (count == 0 || count > kMostSpanned) {
      refuse_line(line(), "a cell must span from 1 to 1000 rows or columns, counted from its first");
    }
    return count;
  }

  void skip_option() {
    rest_.remove_prefix(rest_.starts_with('[') ? std::min(rest_.find(']'), rest_.size() - 1) + 1 : 0);
  }

  void add(std::string_view text) {
    row_line_ = row_line_ == 0 && text.find_first_not_of(" \t\r\n") != kNone ? line() : row_line_;
    cells_.back() += text;
  }

  void read_token() {
    const char letter = rest_[0];
    if (letter == '%') {
      take_line(rest_);
      return;
    }
    rest_.remove_prefix(1);
    if (letter == '\\') {
      read_command();
    } else if (letter == '&') {
      cells_.resize(cells_.size() + std::exchange(span_, 1));
    } else if (letter != '{' && letter != '}' && letter != '$') {
      add(letter == '~' ? " " : std::string_view(&letter, 1));
    }
  }

  void read_command() {
    // How many arguments are not the cell's text.
    static const std::map<std::string_view, int> kLooks{
        {"hline", 0},     {"toprule", 0},  {"midrule", 0}, {"bottomrule", 0}, {"addlinespace", 0},
        {"cline", 1},     {"cmidrule", 1}, {"textbf", 0},  {"textit", 0},     {"texttt", 0},
        {"textsc", 0},    {"textsf", 0},   {"textrm", 0},  {"text", 0},       {"emph", 0},
        {"underline", 0}, {"mathbf", 0},   {"mathrm", 0},  {"bf", 0},         {"bfseries", 0},
        {"it", 0},        {"small", 0},    {"num", 0},     {"quad", 0},       {"textcolor", 1},
        {"cellcolor", 1}, {"rowcolor", 1}, {"cite", 1},    {"citep", 1},      {"footnote", 1},
        {"tnote", 1},     {"phantom", 1}};
    const std::string_view name = rest_.substr(
        0,
        std::max<size_t>(1, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")));
    rest_.remove_prefix(name.size());
    if (name == "\\" || name == "tabularnewline") {
      end_row();
      skip_option();
    } else if (name == "multicolumn") {
      span_ = take_count();
      take_group();
    } else if (name == "multirow") {
      spanned_[cells_.size() - 1] = {take_count(), std::nullopt};
      rest_.starts_with('*') ? rest_.remove_prefix(1) : void(take_group());
    } else if (const auto look = kLooks.find(name); look != kLooks.end()) {
      look->second == 0 ? skip_option() : void(take_group());
    } else if (name == "mu" || name == "textmu") {
      add("µ");
      rest_.remove_prefix(size_t{rest_.starts_with(' ')});
    } else if (name.size() == 1 && std::isalpha(static_cast<unsigned char>(name[0])) == 0) {
      add(name == "," || name == ";" ? " " : name);
    } else {
      add("\\" + std::string(name) + " ");
    }
  }

  void end_row() {
    cells_.resize(cells_.size() + std::exchange(span_, 1) - 1);
    for (auto& [column, span] : spanned_) {
      if (span.rows > 0 && column < cells_.size()) {
        --span.rows;
        span.text = cells_[column] = span.text.value_or(cells_[column]);
      }
    }
    if (row_line_ > 0) {
      // Rows that share a line move down.
      const size_t line = std::max(row_line_, written_lines_ + 1);
      table_.append(line - written_lines_ - 1, '\n').append(row_of(cells_)) += '\n';
      written_lines_ = line;
    }
    cells_.assign(1, "");
    row_line_ = 0;
  }

  struct Span {
    size_t rows = 0;
    std::optional<std::string> text;
  };

  std::string_view text_;
  std::string_view rest_;
  size_t counted_ = 0;  // lines_ is the line at this offset
  size_t lines_ = 1;
  std::string table_;
  size_t written_lines_ = 0;
  Cells cells_{""};
  size_t row_line_ = 0;  // 0 until the row has text
  size_t span_ = 1;      // in columns, of the current cell
  std::map<size_t, Span> spanned_;
};

}  // namespace

bool is_latex(std::string_view text) {
  return text.substr(0, kSearchedBytes).find("\\begin{tabular") != kNone;
}

bool make_plain(std::string& text) {
  bool stamped = false;
  bool markdown = false;
  for (std::string_view top = std::string_view(text).substr(0, kSearchedBytes); !top.empty();) {
    const std::string_view line = take_line(top);
    stamped = stamped || timestamp_length(line) > 0;
    markdown = markdown || is_markdown_rule(line);
  }
  if (stamped) {
    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view from = rest;
      const size_t stamp = timestamp_length(take_line(rest));
      plain += from.substr(stamp, from.size() - rest.size() - stamp);
    }
    text = std::move(plain);
  }
  // A cell of a CSV may hold anything.
  if ((!markdown && !is_latex(text)) || find_header(text).missing().empty()) {
    return false;
  }
  text = markdown ? from_markdown(text) : TabularReader(text).read();
  return true;
}

}  // namespace mulbench
