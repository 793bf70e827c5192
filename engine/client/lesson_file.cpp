#include "engine/client/lesson_file.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/suggest.h"
#include "engine/support/text.h"

namespace mulbench::lesson {
namespace {

// It also bounds how deeply keys can nest, which the parser follows by recursion.
constexpr uintmax_t kLongestChoice = 8192;

template <typename Type>
const auto& held_by(const toml::node& node, std::string_view key, const char* wanted) {
  const auto* held = node.as<Type>();
  if (held == nullptr) {
    throw InputError(fmt::format("line {}: {} must be {}", node.source().begin.line, key, wanted));
  }
  return *held;
}

std::string quoted_text(const toml::node& node, std::string_view key) {
  return held_by<std::string>(node, key, "text in quotes").get();
}

void read_entry(std::string_view key, const toml::node& node, SavedChoice& choice) {
  Selection& selection = choice.selection;
  if (key == "study" || key == "chapter") {
    (key == "study" ? choice.study : selection.chapter) = quoted_text(node, key);
  } else if (key == "base") {
    selection.base = base_named(quoted_text(node, key));
  } else if (key == "show") {
    for (const toml::node& side : held_by<toml::array>(node, key, "a list")) {
      selection.sides.push_back(quoted_text(side, "each side"));
    }
  } else if (key == "settings") {
    for (const auto& [name, value] : held_by<toml::table>(node, key, "a table")) {
      selection.settings[std::string(name)] =
          value.is_integer() ? Value(value.as_integer()->get()) : quoted_text(value, name);
    }
  } else if (key == "operands") {
    for (const auto& [name, value] : held_by<toml::table>(node, key, "a table")) {
      selection.operands[std::string(name)] = quoted_text(value, name);
    }
  } else {
    throw InputError(unknown_name("key", key, {"study", "chapter", "show", "base", "settings", "operands"}));
  }
}

}  // namespace

void write_choice(const std::filesystem::path& file, const SavedChoice& choice) {
  const Selection& selection = choice.selection;
  if (selection.code && std::ranges::count(selection.sides, selection.code->strategy) > 0) {
    throw InputError("a saved choice cannot hold your own kernel; choose another side first");
  }
  toml::array sides;
  sides.insert(sides.end(), selection.sides.begin(), selection.sides.end());
  toml::table settings;
  for (const auto& setting : selection.settings) {
    std::visit([&](const auto& held) { settings.insert(setting.first, held); }, setting.second);
  }
  toml::table operands;
  operands.insert(selection.operands.begin(), selection.operands.end());
  toml::table whole{{"study", choice.study},
                    {"chapter", selection.chapter},
                    {"show", sides},
                    {"settings", settings},
                    {"operands", operands}};
  if (is_number(selection.base)) {
    whole.insert("base", name_of(selection.base));
  }
  std::ostringstream text;
  text << whole << '\n';
  if (text.view().size() > kLongestChoice) {
    throw InputError(
        fmt::format("the operands are too long for a saved choice, which takes {} bytes", kLongestChoice));
  }
  write_file(file, text.view());
}

SavedChoice read_choice(const std::filesystem::path& file) {
  const std::string text = decoded(read_bytes(file, kLongestChoice), kUtf8);
  SavedChoice choice;
  try {
    if (text.find(kUnreadable) != std::string::npos || text.find('\0') != std::string::npos) {
      throw InputError("it is not UTF-8 text; save it in that encoding");
    }
    for (const auto& [key, node] : toml::parse(text)) {
      read_entry(key, node, choice);
    }
    if (choice.study.empty() || choice.selection.chapter.empty()) {
      throw InputError("a lesson's file needs both study and chapter");
    }
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}: line {}: {}", file.string(), error.source().begin.line, error.description()));
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
  return choice;
}

Selection offered(const Outline& outline, Selection selection) {
  const Chapter chapter = with_own_code(outline, selection.code).chapter(selection.chapter);
  selection.sides = selection.sides.empty() ? chapter.sides : selection.sides;
  if (selection.sides.size() > kMaxSides) {
    throw UsageError(fmt::format("a lesson can show at most {} variants", kMaxSides));
  }
  for (const std::string& side : selection.sides) {
    (void)point_of(chapter, side, selection.settings);
  }
  for (const auto& [name, text] : std::exchange(selection.operands, {})) {
    selection.operands[chapter.operand(name).name] = text;
  }
  return selection;
}

}  // namespace mulbench::lesson
