#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace mulbench {

// As a POSIX shell must be given the text to take it as one word.
inline std::string shell_word(const std::string& text) {
  if (!text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("-_.=/+").find(static_cast<char>(letter)) != std::string_view::npos;
      })) {
    return text;
  }
  std::string word = "'";
  for (const char letter : text) {
    word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return word + '\'';
}

}  // namespace mulbench
