// Where a run's points come from, when that is more than one place. A timing holds for one machine only, and
// any figure for one build of its kernel.
#pragma once

#include "engine/run/run.h"

namespace mulbench {

// Whether it came from a table or a CSV, whose numbers anyone may have edited, whatever origin they state.
bool is_from_a_table(const PointResult& result);

inline constexpr const char* kMachineAxis = "timed_on";
inline constexpr const char* kBuildAxis = "build";

// An axis that charts and tables gain where it varies. Like any other, it keeps series and baselines apart.
struct Division {
  Axis axis;                        // whose choices are the labels
  std::vector<std::string> labels;  // for each point; empty where it does not apply
  std::string finding;              // "timings from several machines: a, b"

  [[nodiscard]] bool varies() const { return axis.choices.size() > 1; }
};

// By the host that timed each point, and by the build of its kernel.
std::vector<Division> divisions_of(const Run& run);
// The same among some of the run's points, in their order.
std::vector<Division> divisions_of(const Run& run, std::span<const PointResult* const> points);

// A sentence for each division that varies.
std::vector<std::string> notes_on_divisions(const Run& run);

}  // namespace mulbench
