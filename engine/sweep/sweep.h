// A study with a list of values for each axis, and the points that it expands to.
#pragma once

#include <span>

#include "engine/description.h"
#include "engine/user_code.h"

namespace mulbench {

inline constexpr int64_t kMaxPoints = 100'000;
inline constexpr int64_t kDefaultSeed = 1;
inline constexpr int64_t kMaxInputs = 1'000'000'000;
inline constexpr int64_t kLeastLeakSamples = 1000;  // with fewer, even a plain leak may not show
inline constexpr int64_t kMostLeakSamples = 10'000'000;

struct Sweep {
  std::string study;
  std::map<std::string, std::vector<Value>> axes = {};  // an axis that is not named takes its defaults
  int64_t seed = kDefaultSeed;
  std::vector<UserCode> code = {};
  int64_t inputs = 0;          // that the oracle checks at each point; 0 leaves it to the study
  int64_t leak_test = 0;       // samples of a timing on fixed and on random secrets; 0 takes none
  int64_t timing_workers = 1;  // that take each timing, one after the other

  // `point` has the earlier axes, on which the defaults may depend.
  [[nodiscard]] const std::vector<Value>& values_at(const Axis& axis, const Point& point) const;
};

// Reads "a,b", "64..512:32" (a step), "1..1024:x2" (a factor), "1..8" (the axis's own step) or a list of
// these. Repeats are dropped. Throws UsageError for a bad value, and InputError for too many.
std::vector<Value> parse_values(const Axis& axis, std::string_view text);

// Text that parse_values() reads back as `values`, with ranges where they are shorter.
std::string format_values(std::span<const Value> values);

// Applies "AXIS=VALUES" arguments to a sweep.
void apply_arguments(const StudyDescription& study, std::span<const std::string> arguments, Sweep& sweep);

// The same for arguments with one value each.
Point parse_point(const StudyDescription& study, std::span<const std::string> arguments);

// "bits=64..512:32 strategy=tuned" for the axes that differ from their defaults, or "default sweep".
std::string summarise(const StudyDescription& study, const Sweep& sweep);

// Whether the axis applies to any point of the sweep.
bool applies(const StudyDescription& study, const Sweep& sweep, const Axis& axis);

// The axis's defaults for all that the sweep has on the earlier axes.
std::vector<Value> defaults_in(const StudyDescription& study, const Sweep& sweep, const Axis& axis);

// The values that the sweep names for the axis, or else those defaults.
std::vector<Value> values_in(const StudyDescription& study, const Sweep& sweep, const Axis& axis);

// Counts without expanding. Throws InputError past kMaxPoints.
int64_t count_points(const StudyDescription& study, const Sweep& sweep);

// The last axis varies fastest. Throws as count_points() does.
std::vector<Point> expand(const StudyDescription& study, const Sweep& sweep);

// Gives each missing axis that applies its default, if it has just one, and drops the axes that do not apply.
Point with_defaults(const StudyDescription& study, const Point& point);

}  // namespace mulbench
