#include "engine/import/documents.h"

#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "engine/consistency.h"
#include "engine/errors.h"
#include "engine/run_export.h"

namespace mulbench {
namespace {

constexpr int kMaxNesting = 16;  // copying and printing JSON recurse

void require(bool satisfied, const char* problem) {
  if (!satisfied) {
    throw InputError(problem);
  }
}

// Elsewhere a missing field takes its default, but here that would make up a figure or its origin.
PointResult point_in(const Json& entry, size_t number) {
  try {
    PointResult result = decode<PointResult>(entry);
    for (size_t index = 0; index < result.measurements.size(); ++index) {
      const Json& measurement = entry["measurements"][index];
      require(measurement.contains("value") && measurement.contains("origin"),
              "a measurement lacks its value or its origin");
    }
    return result;
  } catch (const std::exception& error) {
    throw InputError(fmt::format("point {}: {:.300}", number, error.what()));
  }
}

}  // namespace

Document::Document(std::string_view text) {
  using Event = Json::parse_event_t;
  std::array<std::string, kMaxNesting + 2> keys;  // on the way to the value at each depth
  std::vector<PointResult> points;
  // A run stands alone, in an array, or in a plan's tag.
  const auto lists_points = [&](int depth) {
    return depth > 0 && keys[depth] == "points" && (keys[depth - 1].empty() || keys[depth - 1] == "plan");
  };
  json = Json::parse(text, [&](int depth, Event event, Json& parsed) {
    if (depth > kMaxNesting) {
      throw InputError(fmt::format("the JSON nests deeper than {} levels", kMaxNesting));
    }
    if (event == Event::key) {
      keys[depth] = parsed.get<std::string>();
    } else if (event == Event::array_start) {
      keys[depth + 1].clear();
    } else if (event == Event::object_end && lists_points(depth - 1)) {
      if (points.size() == kMaxPoints) {
        throw InputError(fmt::format("the run has more than {} points", kMaxPoints));
      }
      points.push_back(point_in(parsed, points.size() + 1));
      return false;
    } else if (event == Event::array_end && lists_points(depth)) {
      require(parsed.empty(), kNotOurs);
      parsed = point_lists_.size();
      point_lists_.push_back(std::exchange(points, {}));
    }
    return true;
  });
}

Run Document::take_run(const Json& part) {
  require(part.contains("format") && part["format"] == kRunFormat, kNotOurs);
  require(part.at("version").get<int64_t>() <= kRunFormatVersion, "a newer mulbench wrote it");
  const auto list = part.at("points").get<size_t>();
  require(list < point_lists_.size(), kNotOurs);
  Run run{decode<RunHeader>(part.at("run")), decode<StudyDescription>(part.at("study")),
          decode<Sweep>(part.at("sweep")), std::move(point_lists_[list])};
  if (const std::vector<std::string> problems = inconsistencies(run.study); !problems.empty()) {
    throw InputError("the study's description does not hold together: " + problems.front());
  }
  require(!run.header.uuid.empty() && run.sweep.seed >= 0, "the run lacks its UUID or its seed");
  std::set<Point> seen;
  for (const PointResult& result : run.points) {
    check_point(run.study, result);
    if (!seen.insert(result.point).second) {
      throw InputError("the run has this point twice: " + run.study.arguments_for(result.point));
    }
  }
  return run;
}

void check_point(const StudyDescription& study, const PointResult& result) {
  for (const auto& [name, value] : result.point) {
    if (!study.axis(name).accepts(value)) {
      throw InputError(fmt::format("{} cannot be {:.80}", name, to_string(value)));
    }
  }
  require(result.status == Status::Ok || result.measurements.empty(), "a point that is not ok has figures");
  for (const Measurement& measurement : result.measurements) {
    if (const Metric& metric = study.metric(measurement.metric); !std::isfinite(measurement.value)) {
      throw InputError(metric.name + " is not finite");
    }
  }
}

}  // namespace mulbench
