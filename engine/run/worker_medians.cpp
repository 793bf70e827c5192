#include "engine/run/worker_medians.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include <fmt/format.h>

#include "engine/support/statistics.h"

namespace mulbench {
namespace {

// In a point's evidence.
std::string fact_for(const Measurement& timing) {
  return timing.metric + "_by_worker";
}

bool is_timed_cleanly(const PointResult& result) {
  return !result.detail.starts_with(kDisturbed);
}

void pool(Measurement& timing, Facts& evidence, const std::vector<const PointResult*>& results) {
  std::vector<double> medians;
  timing.samples.clear();
  timing.discarded.clear();
  for (const PointResult* result : results) {
    if (const Measurement* each = result->find(timing.metric)) {
      medians.push_back(each->value);
      std::ranges::copy(each->samples, std::back_inserter(timing.samples));
      std::ranges::copy(each->discarded, std::back_inserter(timing.discarded));
    }
  }
  timing.value = median(medians);
  timing.confidence = median_interval(medians);
  evidence[fact_for(timing)] = fmt::format("{:.6g}", fmt::join(medians, " "));
}

}  // namespace

std::vector<PointResult> pooled(std::span<const std::vector<PointResult>> by_worker) {
  std::vector<const std::vector<PointResult>*> kept;
  for (const std::vector<PointResult>& results : by_worker) {
    if (std::ranges::all_of(results, is_timed_cleanly) &&
        (kept.empty() || std::ranges::equal(results, *kept.front(), {}, &PointResult::environment,
                                            &PointResult::environment))) {
      kept.push_back(&results);
    }
  }
  std::vector<PointResult> all = kept.empty() ? by_worker.front() : *kept.front();
  for (size_t point = 0; point < all.size(); ++point) {
    const auto broken = std::ranges::find_if(
        by_worker, [&](const auto& results) { return results[point].status != Status::Ok; });
    if (broken != by_worker.end()) {
      all[point] = (*broken)[point];
    } else if (kept.size() > 1) {
      std::vector<const PointResult*> results(kept.size());
      std::ranges::transform(kept, results.begin(), [&](const auto* each) { return &(*each)[point]; });
      for (Measurement& measurement : all[point].measurements) {
        if (measurement.origin == Origin::Measured) {
          pool(measurement, all[point].evidence, results);
        }
      }
    }
  }
  return all;
}

std::vector<double> worker_medians(const PointResult& result, const Measurement& timing) {
  const auto fact = result.evidence.find(fact_for(timing));
  std::istringstream text(fact == result.evidence.end() ? "" : fact->second);
  return {std::istream_iterator<double>(text), std::istream_iterator<double>()};
}

}  // namespace mulbench
