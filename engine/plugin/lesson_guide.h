#pragma once

#include "engine/lesson/outline.h"

namespace mulbench::plugin {

// The outline with the words of a guide.toml (docs/lesson-format.md). Throws if that is malformed.
lesson::Outline guided(const lesson::Outline& outline, std::string_view toml_text);

}  // namespace mulbench::plugin
