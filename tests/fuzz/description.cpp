// A worker's reply to `describe`. A study that is accepted can be planned, reproduced and shown.
#include <algorithm>

#include "engine/analysis/claims.h"
#include "engine/client/catalog.h"
#include "engine/runner/batches.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/properties.h"

namespace mulbench::fuzz {
namespace {

void check_study(const StudyDescription& study) {
  for (const Axis& axis : study.axes) {
    require(!axis.valid_values().empty() || !axis.range, "an axis can say what it takes");
  }
  for (const Paper& paper : study.literature.papers) {
    pending_batches(plan_reproduction(study, paper, kDefaultSeed));
  }
  Run run = plan_run(study, {study.id});
  require(!run.points.empty(), "the default sweep has points");
  pending_batches(run);
  double value = 0;
  for (PointResult& result : run.points) {
    result.status = Status::Ok;
    for (const Metric& metric : study.metrics) {
      result.measurements.push_back({metric.name, ++value, Origin::Simulated});
    }
  }
  check_usable(run);
}

void check(const std::string& lines) {
  const Catalog catalog = load_catalog(workers_that_say("{\"studies\":[\"toy\"]}\n" + lines));
  require(catalog.studies.size() + catalog.broken.size() == 1, "the study is either usable or broken");
  try {
    std::ranges::for_each(catalog.studies, check_study);
  } catch (const InputError& error) {
    require(std::string_view(error.what()).starts_with("the sweep has"), "only its size stops a sweep");
  }
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ_JSON(mulbench::fuzz::check)
