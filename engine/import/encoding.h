// From a file's bytes to UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace mulbench {

// Throws UsageError unless the name is empty or that of an encoding.
void check_encoding_name(const std::string& encoding);

// A byte-order mark or the zero bytes of UTF-16 settle the encoding; otherwise `encoding` does, and without
// one the bytes stay as they are. Throws InputError for a file that is not text.
std::string decoded(std::string bytes, const std::string& encoding);

// Throws Ambiguity, with what the common code pages make of the first word in doubt, unless the text is UTF-8
// from `start` on.
void require_utf8(std::string_view text, size_t start);

}  // namespace mulbench
