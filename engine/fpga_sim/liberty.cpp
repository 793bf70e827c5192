#include "engine/fpga_sim/liberty.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <sstream>
#include <stdexcept>

namespace mulbench::fpga_sim {

namespace {

// The truth tables of three inputs.
constexpr std::array<uint8_t, 3> kInputs{0xaa, 0xcc, 0xf0};
constexpr uint8_t kNot = 0x55;
constexpr uint8_t kNand = 0x77;
constexpr uint8_t kSum = 0x96;
constexpr uint8_t kCarry = 0xe8;

struct Cell {
  std::string name;
  double area = 0;
  bool is_usable = true;
  std::vector<std::string> inputs = {};
  std::map<std::string, std::string> functions = {};  // by output
};

bool is_in_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// A word, a quoted string without its quotes, or a mark. Empty at the end.
std::string_view take_token(std::string_view& text) {
  const auto drop = [&](size_t count) { text.remove_prefix(std::min(count, text.size())); };
  for (drop(text.find_first_not_of(" \t\r\n\\")); text.starts_with("/*");
       drop(text.find_first_not_of(" \t\r\n\\"))) {
    drop(std::min(text.find("*/"), text.size()) + 2);
  }
  const bool is_quoted = text.starts_with('"');
  const size_t end = is_quoted ? text.find('"', 1) : std::max<size_t>(text.find_first_of(" \t\r\n(){}:;"), 1);
  const std::string_view token = text.substr(0, end);
  drop(token.size() + (is_quoted ? 1 : 0));
  return is_quoted && token.size() > 1 ? token.substr(1) : token;
}

// Negation binds first, then ^, then a product, which may have no sign, and last a sum.
class Function {
 public:
  Function(std::string text, const Cell& cell) : text_(std::move(text)), cell_(cell) {}

  // Empty if it has a name that is not an input.
  std::optional<uint8_t> table() {
    const uint8_t value = sum();
    return is_known_ && at_ == text_.size() ? std::optional(value) : std::nullopt;
  }

 private:
  char peek() {
    at_ = std::min(text_.find_first_not_of(' ', at_), text_.size());
    return text_[at_];
  }

  bool accept(std::string_view marks) {
    const bool found = peek() != '\0' && marks.find(peek()) != std::string_view::npos;
    at_ += found ? 1 : 0;
    return found;
  }

  uint8_t sum() {
    uint8_t value = product();
    while (accept("+|")) {
      value |= product();
    }
    return value;
  }

  uint8_t product() {
    uint8_t value = parity();
    while (accept("*&") || is_in_name(peek()) || peek() == '(' || peek() == '!') {
      value &= parity();
    }
    return value;
  }

  uint8_t parity() {
    uint8_t value = factor();
    while (accept("^")) {
      value ^= factor();
    }
    return value;
  }

  uint8_t factor() {
    uint8_t value = 0;
    if (accept("!")) {
      value = ~factor();
    } else if (accept("(")) {
      value = sum();
      is_known_ = accept(")") && is_known_;
    } else {
      const size_t start = at_;
      while (is_in_name(text_[at_])) {
        ++at_;
      }
      const auto input = std::ranges::find(cell_.inputs, text_.substr(start, at_ - start));
      is_known_ = is_known_ && input != cell_.inputs.end();
      value = is_known_ ? kInputs.at(input - cell_.inputs.begin()) : 0;
    }
    return accept("'") ? ~value : value;
  }

  std::string text_;
  const Cell& cell_;
  size_t at_ = 0;
  bool is_known_ = true;
};

// An attribute is "name : value", and a group "name ( value )". What follows a cell or a pin belongs to it.
std::vector<Cell> cells_in(std::string_view text, std::string& library) {
  std::vector<Cell> cells;
  std::string pin;
  for (std::string_view name, mark = take_token(text); !mark.empty(); name = mark, mark = take_token(text)) {
    if (mark != ":" && mark != "(") {
      continue;
    }
    const std::string value(take_token(text));
    if (name == "library") {
      library = value;
    } else if (name == "cell") {
      cells.push_back({value});
    } else if (cells.empty()) {
      continue;
    } else if (name == "pin" || name == "pg_pin") {
      pin = name == "pin" ? value : "";
    } else if (name == "area") {
      std::istringstream(value) >> cells.back().area;
    } else if ((name == "dont_use" && value == "true") || name == "three_state") {
      cells.back().is_usable = false;
    } else if (name == "direction" && value == "input" && !pin.empty()) {
      cells.back().inputs.push_back(pin);
    } else if (name == "function") {
      cells.back().functions[pin] = value;
    }
  }
  return cells;
}

// The name of the output that has this table, or nothing. Names go into scripts, so odd ones are passed over.
std::string output_with(const Cell& cell, uint8_t table) {
  constexpr size_t kLongestFunction = 200;
  for (const auto& [output, function] : cell.functions) {
    if (function.size() <= kLongestFunction && Function(function, cell).table() == table &&
        std::ranges::all_of(cell.name + output, is_in_name)) {
      return output;
    }
  }
  return "";
}

}  // namespace

Library parse_liberty(std::string_view text) {
  Library library;
  std::vector<Cell> cells = cells_in(text, library.name);
  std::erase_if(cells, [](const Cell& cell) { return !cell.is_usable || cell.area <= 0; });
  std::ranges::stable_sort(cells, {}, &Cell::area);
  const auto smallest = [&](size_t inputs, uint8_t first, uint8_t second) {
    return std::ranges::find_if(cells, [&](const Cell& cell) {
      return cell.inputs.size() == inputs && cell.functions.size() == (first == second ? 1U : 2U) &&
             !output_with(cell, first).empty() && !output_with(cell, second).empty();
    });
  };
  const auto inverter = smallest(1, kNot, kNot);
  const auto nand = smallest(2, kNand, kNand);
  if (inverter == cells.end() || nand == cells.end()) {
    throw std::runtime_error(
        "is not a Liberty library with an inverter and a NAND of two inputs, each with an area");
  }
  library.inverter = inverter->name;
  library.nand2_area = nand->area;
  if (const auto adder = smallest(3, kSum, kCarry); adder != cells.end()) {
    library.full_adder = {adder->name, adder->inputs, output_with(*adder, kSum), output_with(*adder, kCarry)};
  }
  return library;
}

}  // namespace mulbench::fpga_sim
