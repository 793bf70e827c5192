#include "engine/run/provenance.h"

#include "engine/support/lists.h"
#include "engine/support/sha256.h"
#include "engine/sweep/own_strategies.h"

namespace mulbench {
namespace {

using Points = std::span<const PointResult* const>;

constexpr size_t kLabelDigits = 8;

std::string fact_of(const PointResult& result, const char* name) {
  const auto found = result.environment.find(name);
  return found == result.environment.end() || result.status != Status::Ok ? "" : found->second;
}

Division division(Axis axis, std::vector<std::string> labels, const char* what) {
  std::set<std::string> distinct(labels.begin(), labels.end());
  distinct.erase("");
  for (const std::string& label : distinct) {
    axis.choices.push_back({label});
  }
  return {std::move(axis), std::move(labels), fmt::format("{}: {}", what, fmt::join(distinct, ", "))};
}

Division by_machine(const Run& run, Points points) {
  std::vector<std::string> hosts;
  for (const PointResult* result : points) {
    hosts.push_back(run.study.is_timed(result->point) ? fact_of(*result, "host") : "");
  }
  return division({kMachineAxis, "Timed on", "The machine that timed the point"}, std::move(hosts),
                  "timings from several machines");
}

// Labels the points of each family whose members are not all of one build.
template <typename FamilyOf, typename BuildOf>
void label_mixed(Points points, std::vector<std::string>& labels, FamilyOf family_of, BuildOf build_of) {
  std::map<Point, std::map<std::string, std::vector<size_t>>> families;
  for (size_t index = 0; index < points.size(); ++index) {
    if (std::string build = build_of(*points[index]); !build.empty()) {
      families[family_of(points[index]->point)][std::move(build)].push_back(index);
    }
  }
  for (const auto& [family, builds] : families) {
    for (const auto& [build, members] : builds) {
      for (size_t member = 0; builds.size() > 1 && member < members.size(); ++member) {
        labels[members[member]] = build.substr(0, kLabelDigits);
      }
    }
  }
}

Division by_build(const Run& run, Points points) {
  std::vector<std::string> labels(points.size());
  // The study's own strategies are built together for each target. Each file of the user's is built alone, by
  // the compiler of the machine that runs it, whose version comes before its options.
  const auto built_together = [&](Point point) {
    const bool is_own = code_at(run.sweep.code, point) != nullptr;
    std::erase_if(point, [&](const auto& entry) {
      return entry.first != kTargetAxis && !(is_own && entry.first == kStrategyAxis);
    });
    return point;
  };
  label_mixed(points, labels, built_together, [](const PointResult& result) -> std::string {
    if (fact_of(result, "host").empty()) {
      return {};
    }
    const std::string compiler = fact_of(result, "kernel_compiler");
    const std::string build = fact_of(result, kBuildFact);
    return !compiler.empty() ? sha256_hex(compiler.substr(0, compiler.find(" -")))
           : build.empty()   ? "unknown"
                             : build;
  });
  // A timed kernel is the same code at any size and with any number of threads.
  const auto same_kernel = [](Point point) {
    std::erase_if(point, [](const auto& entry) { return std::holds_alternative<int64_t>(entry.second); });
    return point;
  };
  label_mixed(points, labels, same_kernel, [&](const PointResult& result) {
    return run.study.is_timed(result.point) && code_at(run.sweep.code, result.point) == nullptr
               ? fact_of(result, kCodeHashFact)
               : "";
  });
  return division({kBuildAxis, "Build", "The build of the kernel that the point ran"}, std::move(labels),
                  "points from several builds of a kernel");
}

}  // namespace

bool is_from_a_table(const PointResult& result) {
  return result.environment.contains("file") ||
         std::ranges::any_of(result.measurements, [](const auto& each) {
           return each.origin == Origin::Imported || each.origin == Origin::Published;
         });
}

std::vector<Division> divisions_of(const Run& run) {
  std::vector<const PointResult*> points;
  points.reserve(run.points.size());
  for (const PointResult& result : run.points) {
    points.push_back(&result);
  }
  return divisions_of(run, points);
}

std::vector<Division> divisions_of(const Run& run, Points points) {
  return {by_machine(run, points), by_build(run, points)};
}

std::vector<std::string> notes_on_divisions(const Run& run) {
  std::vector<std::string> notes;
  for (const Division& each : divisions_of(run)) {
    if (each.varies()) {
      notes.push_back(fmt::format(
          "Run {} has {}. Charts and comparisons keep them apart, and no claim is judged across them.",
          run.header.id, each.finding));
    }
  }
  return notes;
}

}  // namespace mulbench
