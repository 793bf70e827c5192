#include "engine/import/records.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/import/cell_text.h"

namespace mulbench {
namespace {

constexpr size_t kMaxLinesAboveHeader = 200;

size_t line_end_length(std::string_view text) {
  return text.starts_with("\r\n") ? 2 : size_t{text.starts_with('\r') || text.starts_with('\n')};
}

size_t length_before(std::string_view text, char separator) {
  return std::ranges::find_if(
             text, [=](char letter) { return letter == separator || letter == '\r' || letter == '\n'; }) -
         text.begin();
}

// "160", "160-bit" or "160 bits", folded. 0 for any other title.
int64_t size_in(std::string_view name) {
  int64_t size = 0;
  const std::string_view rest(std::from_chars(name.data(), name.data() + name.size(), size).ptr,
                              name.data() + name.size());
  return rest.empty() || rest == ".0" || rest == "_bit" || rest == "_bits" || rest == "bit" || rest == "bits"
             ? size
             : 0;
}

std::string column_name(const std::string& title) {
  static const std::map<std::string, std::string> kOtherNames{{"units", "unit"},
                                                              {"unit(s)", "unit"},
                                                              {"values", "value"},
                                                              {"metrics", "metric"},
                                                              {"sources", "source"}};
  const std::string name = folded(title);
  return kOtherNames.contains(name) ? kOtherNames.at(name) : name;
}

Header as_header(std::string_view line, char separator) {
  Header header{.separator = separator};
  Record record;
  try {
    RecordReader(line, separator, 1).next(record);
  } catch (const InputError&) {
    return header;  // a title may have any quotes
  }
  for (const std::string& cell : record.cells) {
    const std::string& title = header.titles.emplace_back(tidied(cell));
    const size_t bracket = title.find_first_of("([");
    const bool has_unit = bracket != std::string::npos && (title.ends_with(')') || title.ends_with(']')) &&
                          column_name(title.substr(0, bracket)) == "value";
    if (has_unit) {
      header.value_unit = tidied(title.substr(bracket + 1, title.size() - bracket - 2));
    }
    header.names.push_back(has_unit ? "value" : column_name(title));
  }
  return header;
}

// The first cell names the rows. A title such as "Lee, 2009" has one number, so a single size needs its
// "bit".
void read_sizes(Header& header) {
  for (size_t column = 1; column < header.names.size(); ++column) {
    if (const int64_t size = size_in(header.names[column]); size > 0) {
      header.sizes[column] = size;
    }
  }
  if (header.sizes.size() == 1 &&
      header.names[header.sizes.begin()->first].find("bit") == std::string::npos &&
      !header.column("strategy")) {
    header.sizes.clear();
  }
  for (const auto& [column, size] : header.sizes) {
    header.names[column] = "value";
  }
  if (!header.sizes.empty()) {
    const size_t titled = std::ranges::find_if_not(header.names, &std::string::empty) - header.names.begin();
    header.row_names = header.column("strategy").value_or(std::min(titled, header.sizes.begin()->first - 1));
  }
}

}  // namespace

void refuse_line(size_t line, const std::string& problem) {
  throw InputError(fmt::format("line {}: {}", line, problem));
}

size_t count_line_ends(std::string_view text) {
  size_t count = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    count += size_t{line_end_length(text.substr(at)) == 1};
  }
  return count;
}

bool RecordReader::next(Record& record) {
  if (rest_.empty()) {
    return false;
  }
  const std::string_view start = rest_;
  record.line = line_;
  record.cells.clear();
  for (bool more = true; more;) {
    std::string& cell = record.cells.emplace_back();
    skip_spaces();
    if (rest_.starts_with('"')) {
      read_quoted(cell);
    } else {
      const std::string_view bare = rest_.substr(0, length_before(rest_, separator_));
      cell = bare.substr(0, bare.find_last_not_of(' ') + 1);
      rest_.remove_prefix(bare.size());
    }
    record.text = start.substr(0, start.size() - rest_.size());
    if (record.text.size() > kMaxLineBytes) {
      refuse_line(record.line, fmt::format("it is longer than the limit of {} MiB", kMaxLineBytes >> 20U));
    }
    more = rest_.starts_with(separator_);
    rest_.remove_prefix(size_t{more});
  }
  record.has_line_end = !rest_.empty();
  rest_.remove_prefix(line_end_length(rest_));
  ++line_;
  return true;
}

void RecordReader::read_quoted(std::string& cell) {
  for (bool doubled = false; rest_.starts_with('"'); doubled = true) {
    const size_t closing = rest_.find('"', 1);
    if (closing == std::string_view::npos) {
      refuse_line(line_, "a quote is opened and never closed");
    }
    cell.append(doubled ? 1 : 0, '"').append(rest_.substr(1, closing - 1));
    rest_.remove_prefix(closing + 1);
  }
  skip_spaces();
  if (length_before(rest_, separator_) > 0) {
    refuse_line(line_,
                "a cell goes on after its closing quote. Put all of it in quotes, and double those inside");
  }
  line_ += count_line_ends(cell);
}

void RecordReader::skip_spaces() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(separator_ == '\t' ? " " : " \t"), rest_.size()));
}

std::optional<size_t> Header::column(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional<size_t>(found - names.begin());
}

std::vector<std::string> Header::missing() const {
  std::vector<std::string> needed{"study", "metric", "value"};
  std::erase_if(needed, [this](const std::string& name) { return column(name).has_value(); });
  return needed;
}

Header find_header(std::string_view text) {
  constexpr size_t kLongestHeader = 1U << 16U;
  Header nearest;
  std::set<std::string> above;
  for (size_t offset = 0, number = 1; offset < text.size() && number <= kMaxLinesAboveHeader; ++number) {
    const std::string_view line = text.substr(offset, length_before(text.substr(offset), '\n'));
    for (const char separator : {',', ';', '\t'}) {
      Header header = as_header(line.substr(0, kLongestHeader), separator);
      if (!header.column("value") && nearest.line == 0) {
        read_sizes(header);
      }
      // Of two that lack as much, one with a column named value is the likelier.
      if (std::pair(header.missing().size(), !header.sizes.empty()) <
          std::pair(nearest.missing().size(), !nearest.sizes.empty())) {
        nearest = std::move(header);
        nearest.offset = offset;
        nearest.line = number;
        nearest.above = above;
      }
    }
    if (nearest.missing().empty()) {
      break;
    }
    above.insert(tidied(line.substr(0, kLongestHeader)));
    offset += line.size() + line_end_length(text.substr(offset + line.size()));
  }
  return nearest;
}

}  // namespace mulbench
