#include "engine/plugin/lesson_guide.h"

#include <sstream>

#include <toml++/toml.h>

#include "engine/json.h"
#include "engine/lesson/protocol.h"

namespace mulbench::plugin {

lesson::Outline guided(const lesson::Outline& outline, std::string_view toml_text) {
  std::ostringstream text;
  text << toml::json_formatter(toml::parse(toml_text));
  return lesson::with_guide(outline, Json::parse(text.str()));
}

}  // namespace mulbench::plugin
