// A cell's text as its author saw it.
#pragma once

#include <string>
#include <string_view>

namespace mulbench {

// Trimmed, with one space for each run of any kind of space, and without control characters, terminal colours
// and invisible marks.
std::string tidied(std::string_view cell);

// For comparing names: tidied, in lower case, and with an underscore for each space or hyphen.
std::string folded(std::string_view name);

}  // namespace mulbench
