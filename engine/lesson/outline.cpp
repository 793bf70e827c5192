#include "engine/lesson/outline.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "engine/description.h"
#include "engine/errors.h"
#include "engine/suggest.h"
#include "engine/support/lists.h"

namespace mulbench::lesson {
namespace {

template <typename Item>
const Item& named(const std::vector<Item>& items, std::string_view name, std::string_view what) {
  const auto found = std::ranges::find(items, name, &Item::name);
  if (found == items.end()) {
    throw UsageError(unknown_name(what, name, names_of(items, &Item::name)));
  }
  return *found;
}

template <typename Items, typename Item>
bool has(const Items& items, const Item& item) {
  return index_of(items, item) < items.size();
}

std::string in_lowercase(std::string_view text) {
  std::string lowercase(text);
  std::ranges::transform(text, lowercase.begin(), [](unsigned char each) { return std::tolower(each); });
  return lowercase;
}

// The largest size on offer is the hardest to read, so a value that is not on offer gives the usual one.
Point nearest_settings(const Chapter& chapter, const Point& point) {
  Point settings;
  for (const Setting& setting : chapter.settings) {
    const auto wanted = point.find(setting.name);
    const bool offered = wanted != point.end() && has(setting.values, wanted->second);
    settings[setting.name] = offered ? wanted->second : setting.usual;
  }
  return settings;
}

bool explains(const Variant& variant, const Point& point) {
  return !variant.explains.empty() && holds(variant.explains, point);
}

// The right strategy outweighs all other axes. Among equals, one of the chapter's own sides wins.
int closeness(const Chapter& chapter, const Variant& variant, const Point& point) {
  constexpr int kStrategy = 1000;
  constexpr int kOtherAxis = 10;
  const Point shown = overridden(chapter.point, variant.point);
  bool right_strategy = explains(variant, point);
  int score = 0;
  for (const auto& [axis, value] : point) {
    const auto found = shown.find(axis);
    if (found != shown.end() && axis == kStrategyAxis) {
      right_strategy = right_strategy || found->second == value;
    } else if (found != shown.end() && found->second != value) {
      score -= kOtherAxis;
    }
  }
  return score + (right_strategy ? kStrategy : 0) + (has(chapter.sides, variant.name) ? 1 : 0);
}

std::string differences(const Point& wanted, const Point& shown) {
  std::vector<std::string> parts;
  for (const auto& [axis, value] : wanted) {
    const auto found = shown.find(axis);
    if (found != shown.end() && found->second != value) {
      parts.push_back(
          fmt::format("{}={} in place of {}", axis, abbreviated(found->second), abbreviated(value)));
    } else if (found == shown.end() && axis == kStrategyAxis) {
      parts.push_back("what it has in place of " + to_string(value));
    }
  }
  return parts.empty() ? "" : "The lesson shows " + joined(parts, ", and ") + ".";
}

std::string first_problem(const Chapter& chapter) {
  if (chapter.sides.empty() || chapter.sides.size() > kMaxSides) {
    return fmt::format("it needs 1 to {} sides", kMaxSides);
  }
  for (const std::string& side : chapter.sides) {
    if (!has(names_of(chapter.variants, &Variant::name), side)) {
      return fmt::format("its side '{}' is not one of its variants", side);
    }
  }
  for (const Setting& setting : chapter.settings) {
    if (!has(setting.values, setting.usual)) {
      return fmt::format("the usual {} is not one of its values", setting.name);
    }
  }
  return {};
}

}  // namespace

const Variant& Chapter::variant(std::string_view wanted) const {
  return named(variants, wanted, "variant");
}

const Operand& Chapter::operand(std::string_view wanted) const {
  const auto labelled = std::ranges::find(operands, in_lowercase(wanted),
                                          [](const Operand& each) { return in_lowercase(each.label); });
  return labelled == operands.end() || has(names_of(operands, &Operand::name), wanted)
             ? named(operands, wanted, "operand")
             : *labelled;
}

std::vector<Section> Outline::glossary() const {
  std::vector<Section> terms;
  for (const Chapter& each : chapters) {
    terms.insert(terms.end(), each.terms.begin(), each.terms.end());
  }
  std::ranges::sort(terms, {}, [](const Section& term) { return in_lowercase(term.heading); });
  return terms;
}

Outline with_own_code(Outline outline, const std::optional<UserCode>& code) {
  for (Chapter& chapter : outline.chapters) {
    if (code && chapter.takes_code && !has(names_of(chapter.variants, &Variant::name), code->strategy)) {
      chapter.variants.push_back({code->strategy, "Your own kernel"});
    }
  }
  return outline;
}

Selection in_base(const Chapter& chapter, Selection selection, Base base) {
  for (auto& [name, text] : selection.operands) {
    const Base typed = base_of(chapter.operand(name), selection);
    try {
      text = is_number(typed) ? converted(text, typed, base) : text;
    } catch (const std::invalid_argument&) {
      continue;  // the plugin will refuse it at its field
    }
  }
  selection.base = base;
  return selection;
}

Base base_of(const Operand& operand, const Selection& selection) {
  return is_number(operand.base) && is_number(selection.base) ? selection.base : operand.base;
}

std::string label_of(const Operand& operand, const Selection& selection) {
  return operand.base == Base::None
             ? operand.label
             : fmt::format("{} ({})", operand.label, name_of(base_of(operand, selection)));
}

const Chapter& Outline::chapter(std::string_view wanted) const {
  return named(chapters, wanted, "chapter");
}

Selection usual_selection(const Chapter& chapter) {
  return {chapter.name, chapter.sides, nearest_settings(chapter, {})};
}

Selection nearest_selection(const Outline& outline, const Point& point) {
  const bool skips_warm_up = !point.empty() && outline.chapters.size() > 1 && outline.first_number() == 0;
  const Chapter* chapter = &outline.chapters.at(skips_warm_up ? 1 : 0);
  const Variant* variant = &chapter->variant(chapter->sides.back());
  for (const Chapter& each : outline.chapters) {
    for (const Variant& candidate : each.variants) {
      // A later chapter must do better than by having the variant among its own sides.
      const int margin = &each == chapter ? 0 : 1;
      const bool has_point = !each.point.empty() || !candidate.point.empty() || explains(candidate, point);
      if (has_point && closeness(each, candidate, point) > closeness(*chapter, *variant, point) + margin) {
        chapter = &each;
        variant = &candidate;
      }
    }
  }
  Selection selection{chapter->name, chapter->sides, nearest_settings(*chapter, point)};
  if (!has(selection.sides, variant->name)) {
    selection.sides.back() = variant->name;
  }
  selection.note = differences(point, point_of(*chapter, variant->name, selection.settings));
  return selection;
}

Point point_of(const Chapter& chapter, const std::string& variant, const Point& settings) {
  for (const auto& [name, value] : settings) {
    if (!has(named(chapter.settings, name, "setting").values, value)) {
      throw UsageError(fmt::format("the lesson cannot show {}={}", name, abbreviated(value)));
    }
  }
  return overridden(overridden(chapter.point, chapter.variant(variant).point),
                    nearest_settings(chapter, settings));
}

bool applies(const Setting& setting, const Chapter& chapter, const Selection& selection) {
  return std::ranges::any_of(selection.sides, [&](const std::string& side) {
    return holds(setting.applies_when, point_of(chapter, side, selection.settings));
  });
}

Facts operands_of(const Chapter& chapter, const Selection& selection) {
  const Point point = point_of(chapter, selection.sides.at(0), selection.settings);
  Facts texts;
  for (const Operand& operand : chapter.operands) {
    const auto special = std::ranges::find_if(operand.examples_when,
                                              [&](const Example& each) { return holds(each.when, point); });
    texts[operand.name] = special == operand.examples_when.end() ? operand.example : special->text;
    if (const Base base = base_of(operand, selection); base != operand.base) {
      texts[operand.name] = converted(texts[operand.name], operand.base, base);
    }
  }
  for (const auto& [name, text] : selection.operands) {
    texts[chapter.operand(name).name] = text;
  }
  return texts;
}

std::string first_problem(const Outline& outline) {
  if (outline.chapters.empty()) {
    return "it has no chapters";
  }
  for (const Chapter& chapter : outline.chapters) {
    if (&outline.chapter(chapter.name) != &chapter) {
      return fmt::format("two chapters are named '{}'", chapter.name);
    }
    if (const std::string problem = first_problem(chapter); !problem.empty()) {
      return fmt::format("chapter '{}': {}", chapter.name, problem);
    }
  }
  return {};
}

}  // namespace mulbench::lesson
