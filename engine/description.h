// How a study describes itself. The commands and the window know a study through this alone.
#pragma once

#include <set>

#include "engine/literature.h"

namespace mulbench {

struct Choice {
  std::string name;
  std::string summary = {};
  std::string label = {};  // for figures, where it is not the name
};

// The integers min, min + step, ... up to max.
struct IntegerRange {
  int64_t min = 0;
  int64_t max = 0;
  int64_t step = 1;
};

struct ConditionalDefaults {
  Condition when;
  std::vector<Value> values;
};

struct Axis {
  std::string name;
  std::string label;
  std::string summary;
  std::vector<Choice> choices = {};                  // for an axis of names
  std::optional<IntegerRange> range = std::nullopt;  // for an axis of integers
  std::vector<Value> defaults = {};
  // Conditions are on axes that come earlier.
  Condition applies_when = {};
  std::vector<ConditionalDefaults> defaults_when = {};  // the first that holds replaces `defaults`
  // Besides its choices, the axis takes a user's own number of one of these bit lengths. In a point that is
  // 0x and lowercase hex digits, with no leading zeros.
  std::vector<int64_t> hex_bits = {};
  std::optional<IntegerRange> hex_range = std::nullopt;  // the same, for too many lengths to list
  // Of kMultiplierAxis: on the targets where it applies, a user's code joins it and not the strategies.
  bool takes_code = false;

  [[nodiscard]] const std::vector<Value>& defaults_at(const Point& point) const;
  [[nodiscard]] bool depends_on(const std::string& other) const;
  // "256, 384" or "64 to 521". Empty if it takes no number in hex.
  [[nodiscard]] std::string hex_lengths() const;
  [[nodiscard]] bool accepts(const Value& value) const;
  // "square, multiply", or "multiples of 32 from 32 to 1024".
  [[nodiscard]] std::string valid_values() const;
  // Names in the order of the choices, integers ascending.
  [[nodiscard]] std::vector<Value> in_order(const std::set<Value>& values) const;
};

enum class Better : uint8_t { Lower, Higher };

struct Metric {
  std::string name;
  std::string label;
  std::string unit;
  std::string summary;
  bool headline = false;  // shown where there is room for only a few metrics
  Better better = Better::Lower;
  std::string grows_with =
      {};  // a metric, such as the size of a batch, that must be equal for two to compare
};

// Something that a study depends on, for `doctor`.
struct Requirement {
  std::string name;
  bool found = false;
  std::string detail;  // the version, or how to get it
};

enum class ChartKind : uint8_t { Lines, Bars, Stacked, HeatMap, Scatter };

// A chart that a study offers by name. A name left empty takes its default.
struct ChartPreset {
  std::string name;
  std::string label;
  ChartKind kind = ChartKind::Lines;
  std::string metric = {};
  std::string x_axis = {};
  std::string series_axis = {};
  std::string x_metric = {};            // of a scatter
  std::vector<std::string> parts = {};  // the metrics that stacked bars add up
  Point baseline = {};
  bool log_scale = false;
  bool show_peers = false;
  Condition sweep = {};  // the values to run for it, over the defaults
  Condition only = {};   // keeps the chart to these values, where a run has them and others
  std::vector<std::string> crossovers = {};  // series, each of which may overtake the one before
  bool featured = false;                     // the window has a button that runs it
  std::string beside = {};                   // a metric for a second panel
};

// The axis whose values are compared with each other.
inline constexpr const char* kStrategyAxis = "strategy";
// A study's best strategy.
inline constexpr const char* kTunedStrategy = "tuned";
// Where the code runs.
inline constexpr const char* kTargetAxis = "target";
// Times along this axis get an Amdahl fit.
inline constexpr const char* kThreadsAxis = "threads";
// The kernel inside a larger operation.
inline constexpr const char* kMultiplierAxis = "multiplier";

// What a point's checks covered and found, in any study that has them.
inline constexpr const char* kCheckedInputs = "checked_inputs";
inline constexpr const char* kSecretBranches = "secret_branches";
inline constexpr const char* kSecretAddresses = "secret_addresses";

// Facts of a point's environment. A chart with a peer on it states the first two for each series.
inline constexpr const char* kInstructionsFact = "instructions";
inline constexpr const char* kConstantTimeFact = "constant_time";  // yes or no
inline constexpr const char* kPeerFact = "peer";

struct StudyDescription {
  std::string id;
  std::string title;
  std::string summary;
  std::vector<Axis> axes;
  std::vector<Metric> metrics;  // the first is the one to chart unless the user says otherwise
  std::string size_axis;        // the x axis of that chart
  // Where this holds a point is timed, and runs alone. Other points are exact counts, and run in parallel.
  std::optional<Condition> timed_when = std::nullopt;
  Literature literature = {};
  std::vector<Requirement> requirements = {};
  int rank = 100;  // studies are listed from the lowest, and a first launch runs that one
  std::vector<ChartPreset> charts = {};
  std::vector<std::string> code_suffixes = {};  // of the users' files that it takes as strategies: ".c"

  // Each throws UsageError, naming the valid ones and the nearest.
  [[nodiscard]] const Axis& axis(std::string_view name) const;
  [[nodiscard]] const Metric& metric(std::string_view name) const;
  [[nodiscard]] const ChartPreset& chart(std::string_view name) const;

  [[nodiscard]] bool is_timed(const Point& point) const { return timed_when && holds(*timed_when, point); }
  // "target=atmega128 bits=160", in the order of the axes: what `run` and `eval` take.
  [[nodiscard]] std::string arguments_for(const Point& point) const;
};

// For a label: a long hex number loses its middle.
std::string abbreviated(const Value& value);

}  // namespace mulbench
