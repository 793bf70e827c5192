#include "engine/sampling.h"

#include <algorithm>
#include <cmath>

namespace mulbench {
namespace {

void fail(PointResult& result, const std::string& reason) {
  result.status = Status::Failed;
  result.detail = reason;
  result.measurements.clear();
}

// Adds one sample to the result, or ends the point: after a wrong answer no figure is reported.
void take_sample(const StudyDescription& study, Subject& subject, int index, bool warm_up) {
  PointResult& result = subject.result;
  const Sample sample = subject.sample(index);
  if (sample.status != Status::Ok) {
    fail(result, sample.detail);
    result.status = sample.status == Status::Pending ? Status::Failed : sample.status;
    result.evidence = sample.evidence;
    return;
  }
  if (sample.readings.empty()) {
    fail(result, "the plugin reported no figure");
  }
  for (const Reading& reading : sample.readings) {
    if (std::ranges::count(study.metrics, reading.metric, &Metric::name) == 0 ||
        !std::isfinite(reading.value)) {
      fail(result,
           "the plugin reported '" + reading.metric + "', which is not a finite value of one of its metrics");
      return;
    }
    auto found = std::ranges::find(result.measurements, reading.metric, &Measurement::metric);
    if (found == result.measurements.end()) {
      found = result.measurements.insert(found, {reading.metric, 0, reading.origin});
    }
    (warm_up ? found->discarded : found->samples).push_back(reading.value);
  }
}

void finish_timing(PointResult& result) {
  std::erase_if(result.measurements,
                [](const Measurement& measurement) { return measurement.samples.empty(); });
  for (Measurement& measurement : result.measurements) {
    measurement.value = median(measurement.samples);
    measurement.confidence = median_interval(measurement.samples);
  }
  result.status = Status::Ok;
}

}  // namespace

void sample_exactly(const StudyDescription& study, Subject& subject) {
  PointResult& result = subject.result;
  for (int index = 0; index < std::max(subject.input_count, 1) && result.status == Status::Pending; ++index) {
    take_sample(study, subject, index, false);
  }
  if (result.status != Status::Pending) {
    return;
  }
  for (Measurement& measurement : result.measurements) {
    const auto [least, most] = std::ranges::minmax(measurement.samples);
    measurement.value = study.metric(measurement.metric).better == Better::Lower ? most : least;
  }
  result.status = Status::Ok;
}

void sample_interleaved(const StudyDescription& study, std::span<Subject> subjects, const StoppingRule& rule,
                        const std::function<double()>& clock) {
  const auto is_pending = [](const Subject& subject) { return subject.result.status == Status::Pending; };
  std::vector<double> seconds_spent(subjects.size());
  for (size_t round = 0; std::ranges::any_of(subjects, is_pending); ++round) {
    for (size_t turn = 0; turn < subjects.size(); ++turn) {
      const size_t index = (round + turn) % subjects.size();  // nobody always goes first
      Subject& subject = subjects[index];
      if (!is_pending(subject)) {
        continue;
      }
      const double start = clock();
      take_sample(study, subject, static_cast<int>(round), round < rule.warm_up);
      seconds_spent[index] += round < rule.warm_up ? 0 : clock() - start;
    }
    const auto has_enough = [&](size_t index) {
      return !is_pending(subjects[index]) ||
             rule.is_met(subjects[index].result.measurements.front().samples, seconds_spent[index]);
    };
    // One that stopped as soon as it was steady would miss a change in the machine that the others then meet.
    bool all_have_enough = true;
    for (size_t index = 0; index < subjects.size(); ++index) {
      all_have_enough = all_have_enough && has_enough(index);
    }
    const bool is_last_round = all_have_enough || round + 1 >= rule.warm_up + rule.max_samples;
    for (size_t index = 0; index < subjects.size(); ++index) {
      if (is_pending(subjects[index]) &&
          (is_last_round || (seconds_spent[index] >= rule.budget_seconds && has_enough(index)))) {
        finish_timing(subjects[index].result);
      }
    }
  }
}

}  // namespace mulbench
