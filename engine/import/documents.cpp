#include "engine/import/documents.h"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/run/description_check.h"
#include "engine/run/run_export.h"
#include "engine/support/json_fields.h"
#include "engine/support/json_reader.h"

namespace mulbench {
namespace {

// Elsewhere a missing field takes its default, but here that would make up a figure or its origin.
PointResult point_in(const Json& entry, size_t number) {
  try {
    PointResult result = decode<PointResult>(entry);
    for (size_t index = 0; index < result.measurements.size(); ++index) {
      const Json& measurement = entry["measurements"][index];
      require_input(measurement.contains("value") && measurement.contains("origin"),
                    "a measurement lacks its value or its origin");
    }
    return result;
  } catch (const std::exception& error) {
    throw InputError(fmt::format("point {}: {:.300}", number, error.what()));
  }
}

// A run stands alone, in an array, or in a plan's tag.
bool leads_to_points(std::span<const std::string> path) {
  const size_t depth = path.size();
  return depth > 0 && path.back() == "points" &&
         (depth == 1 || path[depth - 2].empty() || path[depth - 2] == "plan");
}

}  // namespace

Document::Document(std::string_view text) {
  std::vector<PointResult> points;
  json = parse_filtered(text, [&](std::span<const std::string> path, Json& complete) {
    if (!path.empty() && path.back().empty() && leads_to_points(path.first(path.size() - 1))) {
      require_input(complete.is_object(), kNotOurs);
      if (points.size() == kMaxPoints) {
        throw InputError(fmt::format("the run has more than {} points", kMaxPoints));
      }
      points.push_back(point_in(complete, points.size() + 1));
      return false;
    }
    if (leads_to_points(path)) {
      require_input(complete.is_array() && complete.empty(), kNotOurs);
      complete = point_lists_.size();
      point_lists_.push_back(std::exchange(points, {}));
    }
    return true;
  });
}

Run Document::take_run(const Json& part) {
  require_input(part.contains("format") && part["format"] == kRunFormat, kNotOurs);
  require_input(whole_number<int64_t>(part.at("version")) <= kRunFormatVersion, "a newer mulbench wrote it");
  const auto list = whole_number<size_t>(part.at("points"));
  require_input(list < point_lists_.size(), kNotOurs);
  Run run{decode<RunHeader>(part.at("run")), decode<StudyDescription>(part.at("study")),
          decode<Sweep>(part.at("sweep")), std::move(point_lists_[list])};
  if (const std::vector<std::string> problems = inconsistencies(run.study); !problems.empty()) {
    throw InputError("the study's description does not hold together: " + problems.front());
  }
  require_input(!run.header.uuid.empty() && run.sweep.seed >= 0, "the run lacks its UUID or its seed");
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
  require_input(result.status == Status::Ok || result.measurements.empty(),
                "a point that is not ok has figures");
  for (const Measurement& measurement : result.measurements) {
    if (const Metric& metric = study.metric(measurement.metric); !std::isfinite(measurement.value)) {
      throw InputError(metric.name + " is not finite");
    }
  }
}

}  // namespace mulbench
