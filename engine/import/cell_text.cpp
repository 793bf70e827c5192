#include "engine/import/cell_text.h"

#include <algorithm>

#include "engine/support/text.h"

namespace mulbench {
namespace {

bool is_space(char32_t code) {
  return code == ' ' || (code >= '\t' && code <= '\r') || code == 0xa0 ||
         (code >= 0x2000 && code <= 0x200a) || code == 0x202f || code == 0x3000;
}

// The joiners U+200C and U+200D stay, since scripts and emoji need them.
bool is_invisible(char32_t code) {
  return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0xad || code == 0x200b || code == 0x200e ||
         code == 0x200f || code == 0x2060 || code == 0xfeff;
}

}  // namespace

std::string tidied(std::string_view cell) {
  std::string text;
  bool after_space = false;
  while (!cell.empty()) {
    if (cell.starts_with("\033[")) {
      cell.remove_prefix(std::min(cell.find_first_not_of("0123456789;", 2), cell.size() - 1) + 1);
      continue;
    }
    const Letter letter = first_letter(cell);
    cell.remove_prefix(letter.bytes.size());
    if (is_space(letter.code)) {
      after_space = !text.empty();
    } else if (letter.valid && !is_invisible(letter.code)) {
      text.append(after_space ? 1 : 0, ' ').append(letter.bytes);
      after_space = false;
    }
  }
  return text;
}

std::string folded(std::string_view name) {
  std::string text = tidied(name);
  for (char& letter : text) {
    if (letter == ' ' || letter == '-') {
      letter = '_';
    } else if (letter >= 'A' && letter <= 'Z') {
      letter += 'a' - 'A';
    }
  }
  return text;
}

}  // namespace mulbench
