// Users' text as UTF-8. ICU does the work.
#pragma once

#include <string>
#include <string_view>

namespace mulbench {

inline constexpr const char* kUtf8 = "UTF-8";
// Stands in decoded text for bytes that the encoding lacks. It is U+FFFF, which no text may hold.
inline constexpr std::string_view kUnreadable = "\xef\xbf\xbf";

// From the encoding that a byte-order mark gives, or else from the one named. Throws UsageError for an
// unknown name.
std::string decoded(std::string_view bytes, const std::string& encoding);

// The reason and the remedy, for a file with unreadable bytes.
std::string wrong_encoding(const std::string& encoding);

// Unicode's composed form, so that an accent stored as a character of its own makes no second name.
std::string composed(std::string_view text);

struct Letter {
  std::string_view bytes;
  char32_t code = 0;  // U+FFFD if they are not UTF-8
  bool valid = false;
};

// `text` is not empty.
Letter first_letter(std::string_view text);

}  // namespace mulbench
