// What a study's lesson offers: its chapters, and what a teacher may choose and type in each.
#pragma once

#include "engine/lesson/guide.h"
#include "engine/lesson/number_base.h"
#include "engine/result.h"
#include "engine/user_code.h"

namespace mulbench::lesson {

inline constexpr size_t kMaxSides = 3;

struct Example {
  Condition when;
  std::string text;
};

// A field that the user may edit. Every side gets the same text.
struct Operand {
  std::string name;
  std::string label;
  std::string example;
  std::string hint = {};
  std::vector<Example> examples_when = {};  // the first that holds at the first side replaces `example`
  Base base = Base::None;                   // of its examples, and of the text that the plugin gets
};

// A choice that all sides share, such as a readable size. It need not be an axis of the study.
struct Setting {
  std::string name;
  std::string label;
  std::vector<Value> values;
  Value usual;
  Condition applies_when = {};  // the player offers it only while this holds at some side
};

// What one side can show: a strategy as a rule, but it may be a modulus or anything else.
struct Variant {
  std::string name;
  std::string summary = {};
  Point point = {};
  Condition explains = {};  // chart points that it stands for, besides those with the strategy of `point`
};

struct Chapter {
  std::string name;
  std::string title;
  std::string summary;
  Point point = {};  // what all variants share
  std::vector<Variant> variants = {};
  std::vector<std::string> sides = {};  // the variants that it opens with, the baseline first
  std::vector<Setting> settings = {};
  std::vector<Operand> operands = {};
  bool stacked = false;                  // the sides lie above each other, which suits waveforms and lanes
  bool is_warm_up = false;               // it comes first, with the number 0, and can be checked by hand
  bool takes_code = false;               // a user's kernel can be a side
  std::string story = {};                // for the page that opens it
  std::vector<Section> terms = {};       // those that no earlier chapter uses
  std::vector<Question> questions = {};  // asked while it has its own sides and settings
  std::vector<Exercise> exercises = {};
  ChartToMeasure chart = {};

  // Both throw UsageError, naming the valid ones and the nearest. An operand is also known by its label.
  [[nodiscard]] const Operand& operand(std::string_view wanted) const;
  [[nodiscard]] const Variant& variant(std::string_view wanted) const;
};

struct Outline {
  std::string title;
  std::vector<Chapter> chapters;
  std::vector<Section> opening = {};
  std::vector<Section> ending = {};
  ChartToMeasure chart = {};

  [[nodiscard]] size_t first_number() const { return chapters.front().is_warm_up ? 0 : 1; }
  // The terms of all the chapters, in alphabetical order.
  [[nodiscard]] std::vector<Section> glossary() const;

  // Throws UsageError, naming the valid ones and the nearest.
  [[nodiscard]] const Chapter& chapter(std::string_view wanted) const;
};

// What a teacher has chosen.
struct Selection {
  std::string chapter;
  std::vector<std::string> sides;
  Point settings = {};
  Facts operands = {};     // only those that were typed in
  std::string note = {};   // how it differs from the point that was asked for
  Base base = Base::None;  // in which numbers are typed and shown, if not each in its own
  std::optional<UserCode> code = std::nullopt;
};

// With the code as one more variant of each chapter that takes it.
Outline with_own_code(Outline outline, const std::optional<UserCode>& code);

// The typed numbers keep their values. Text that is no number stays as it is.
Selection in_base(const Chapter& chapter, Selection selection, Base base);
Base base_of(const Operand& operand, const Selection& selection);
// "N (hex)"
std::string label_of(const Operand& operand, const Selection& selection);

Selection usual_selection(const Chapter& chapter);

// The chapter, the sides and the settings that come closest to a point of a chart. Only an empty point
// leads to a warm-up.
Selection nearest_selection(const Outline& outline, const Point& point);

// The chapter's point, then the variant's, then the settings. Throws UsageError for a setting not on offer.
Point point_of(const Chapter& chapter, const std::string& variant, const Point& settings);

// Whether the setting matters to any of the chosen sides.
bool applies(const Setting& setting, const Chapter& chapter, const Selection& selection);

// Every operand's text: what was typed, or else its example in the chosen base. Throws UsageError for an
// unknown operand.
Facts operands_of(const Chapter& chapter, const Selection& selection);

// Empty if the player can rely on the outline.
std::string first_problem(const Outline& outline);

}  // namespace mulbench::lesson
