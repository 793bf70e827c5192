#pragma once

#include <string>
#include <string_view>

namespace mulbench {

struct Conversion {
  bool known = false;     // whether the system has the encoding
  bool complete = false;  // if not, `text` stops at the first byte that the encoding lacks
  std::string text = {};
};

Conversion convert_to_utf8(std::string_view bytes, const std::string& encoding);

}  // namespace mulbench
