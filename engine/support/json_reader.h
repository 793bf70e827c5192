// Parses JSON from outside the program, in time that follows its length. The library's own parser with a
// callback goes through an array again after each object in it.
#pragma once

#include <functional>
#include <span>

#include "engine/json.h"

namespace mulbench {

// Sees each array and object once it is complete, and may change it, or return false to drop it from the
// array that it is in. `path` has the key that leads to it at each level, empty for an element of an array.
using JsonFilter = std::function<bool(std::span<const std::string> path, Json& complete)>;

// Throws as parse_untrusted() does. What the filter drops does not count toward the limit on values.
Json parse_filtered(std::string_view text, const JsonFilter& filter);

}  // namespace mulbench
