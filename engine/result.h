// What a point produced.
#pragma once

#include <optional>
#include <string_view>

#include "engine/point.h"

namespace mulbench {

// How a number was obtained.
enum class Origin : uint8_t { Measured, Simulated, Modelled, Emulated, Static, Published, Imported };

enum class Status : uint8_t { Pending, Ok, Skipped, Wrong, Failed };

std::string_view to_string(Origin origin);
std::string_view to_string(Status status);
// Both throw std::invalid_argument for an unknown name.
Origin origin_named(std::string_view name);
Status status_named(std::string_view name);

using Facts = std::map<std::string, std::string>;

// In a point's environment. The first is a hash of the code that the point ran, which may depend on its size.
// The second is the same for all the points that one build of a kernel gives.
inline constexpr const char* kCodeHashFact = "code_hash";
inline constexpr const char* kBuildFact = "build";

// How the `detail` of an ok point starts if it could not be timed cleanly.
inline constexpr const char* kDisturbed = "disturbed";
// In a timed point's evidence: "LOW HIGH", the nanoseconds that a fixed loop took between its samples.
inline constexpr const char* kYardstickFact = "yardstick_ns";

struct Interval {
  double low = 0;
  double high = 0;

  bool operator==(const Interval&) const = default;
};

struct Measurement {
  std::string metric;
  double value = 0;  // the worst of exact counts, the median of timings
  Origin origin = Origin::Measured;
  std::vector<double> samples = {};
  std::vector<double> discarded = {};                 // warm-up, and disturbed timings
  std::optional<Interval> confidence = std::nullopt;  // 95%, for timings

  bool operator==(const Measurement&) const = default;
};

// In a point's evidence, what a test of its timing found: this, or "no leak seen in N samples".
inline constexpr const char* kLeakTestFact = "leak_test";
inline constexpr const char* kLeaks = "leaks";

struct PointResult {
  Point point;
  Status status = Status::Pending;
  std::string detail = {};  // why the point is not ok, what its checks found, or what its timings lack
  std::vector<Measurement> measurements = {};  // only if it is ok
  Facts evidence = {};                         // a wrong point's input and answers, or an ok one's findings
  Facts environment = {};

  [[nodiscard]] const Measurement* find(std::string_view metric) const;
  // Whether it has a secret branch or a secret address.
  [[nodiscard]] bool leaks() const;
  // Whether the figure is a timing that could not be taken cleanly.
  [[nodiscard]] bool is_disturbed(const Measurement& measurement) const {
    return detail.starts_with(kDisturbed) &&
           (measurement.origin == Origin::Measured || measurement.origin == Origin::Emulated);
  }
  bool operator==(const PointResult&) const = default;
};

}  // namespace mulbench
