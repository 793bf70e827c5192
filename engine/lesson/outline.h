// What a study's lesson offers: its chapters, and what a teacher may choose and type in each.
#pragma once

#include "engine/result.h"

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
  bool stacked = false;  // the sides lie above each other, which suits waveforms and lanes

  // Throws UsageError, naming the valid ones and the nearest.
  [[nodiscard]] const Variant& variant(std::string_view wanted) const;
};

struct Outline {
  std::string title;
  std::vector<Chapter> chapters;

  // Throws UsageError, naming the valid ones and the nearest.
  [[nodiscard]] const Chapter& chapter(std::string_view wanted) const;
};

// What a teacher has chosen.
struct Selection {
  std::string chapter;
  std::vector<std::string> sides;
  Point settings = {};
  Facts operands = {};    // only those that were typed in
  std::string note = {};  // how it differs from the point that was asked for
};

Selection usual_selection(const Chapter& chapter);

// The chapter, the sides and the settings that come closest to a point of a chart.
Selection nearest_selection(const Outline& outline, const Point& point);

// The chapter's point, then the variant's, then the settings. Throws UsageError for a setting not on offer.
Point point_of(const Chapter& chapter, const std::string& variant, const Point& settings);

// Whether the setting matters to any of the chosen sides.
bool applies(const Setting& setting, const Chapter& chapter, const Selection& selection);

// Every operand's text: what was typed, or else its example. Throws UsageError for an unknown operand.
Facts operands_of(const Chapter& chapter, const Selection& selection);

// Empty if the player can rely on the outline.
std::string first_problem(const Outline& outline);

}  // namespace mulbench::lesson
