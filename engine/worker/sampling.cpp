#include "engine/worker/sampling.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace mulbench {
namespace {

void fail(PointResult& result, const std::string& reason) {
  result.status = Status::Failed;
  result.detail = reason;
  result.measurements.clear();
}

// Adds one sample to the result, or ends the point: after a wrong answer no figure is reported.
void add_sample(const StudyDescription& study, PointResult& result, const Sample& sample, bool discard) {
  if (sample.status != Status::Ok) {
    fail(result, sample.detail);
    result.status = sample.status == Status::Pending ? Status::Failed : sample.status;
    result.evidence = sample.evidence;
    return;
  }
  if (sample.readings.empty()) {
    fail(result, "the plugin reported no figure");
  }
  if (!sample.detail.empty()) {
    result.detail = sample.detail;
  }
  result.evidence.insert(sample.evidence.begin(), sample.evidence.end());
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
    (discard ? found->discarded : found->samples).push_back(reading.value);
  }
}

// What a subject's timing has come to so far.
struct Progress {
  double seconds = 0;  // toward its budget
  size_t taken = 0;    // samples, after the warm-up and without those that were paused
  PointResult disturbed = {};

  [[nodiscard]] size_t disturbed_count() const {
    return disturbed.measurements.empty() ? 0 : disturbed.measurements.front().samples.size();
  }
};

void take_timing(const StudyDescription& study, Subject& subject, Progress& progress, size_t round,
                 const StoppingRule& rule, const std::function<double()>& clock) {
  const double start = clock();
  const Sample sample = subject.sample(static_cast<int>(round));
  const bool counts = round >= rule.warm_up && !sample.paused;
  add_sample(study, subject.result, sample, !counts || sample.disturbed);
  if (counts && sample.disturbed) {
    add_sample(study, progress.disturbed, sample, false);
  }
  progress.taken += size_t{counts};
  // A point whose one sample outlasts the budget must still get another try.
  if (counts && (!sample.disturbed || progress.disturbed_count() > rule.free_retakes)) {
    progress.seconds += clock() - start;
  }
}

void finish_timing(PointResult& result, const Progress& progress, std::vector<double> yardsticks) {
  const size_t disturbed = progress.disturbed_count();
  const size_t clean = progress.taken - disturbed;
  std::erase_if(result.measurements, [&](const Measurement& each) {
    return clean > 0 ? each.samples.empty() : progress.disturbed.find(each.metric) == nullptr;
  });
  for (Measurement& measurement : result.measurements) {
    measurement.value =
        median(clean > 0 ? measurement.samples : progress.disturbed.find(measurement.metric)->samples);
    measurement.confidence = median_interval(measurement.samples);
  }
  if (!result.measurements.front().confidence) {
    const std::string remarks = result.detail.empty() ? "" : "; " + result.detail;
    result.detail = disturbed > clean
                        ? fmt::format("{}: other work took the cores in {} of {} samples", kDisturbed,
                                      disturbed, progress.taken)
                        : fmt::format("{} sample{}, too few for an interval", clean, clean == 1 ? "" : "s");
    result.detail += remarks;
  }
  if (!yardsticks.empty()) {
    std::ranges::sort(yardsticks);
    const size_t tenth = yardsticks.size() / 10;
    result.evidence[kYardstickFact] = fmt::format("{:.0f} {:.0f}", 1e9 * yardsticks[tenth],
                                                  1e9 * yardsticks[yardsticks.size() - 1 - tenth]);
  }
  result.status = Status::Ok;
}

}  // namespace

void sample_exactly(const StudyDescription& study, Subject& subject) {
  PointResult& result = subject.result;
  for (int index = 0; index < std::max(subject.input_count, 1) && result.status == Status::Pending; ++index) {
    add_sample(study, result, subject.sample(index), false);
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
                        const std::function<double()>& clock,
                        const std::function<std::optional<double>()>& yardstick) {
  const auto is_pending = [](const Subject& subject) { return subject.result.status == Status::Pending; };
  std::vector<Progress> progress(subjects.size());
  std::vector<double> yardsticks;
  for (size_t round = 0; std::ranges::any_of(subjects, is_pending); ++round) {
    for (size_t turn = 0; turn < subjects.size(); ++turn) {
      const size_t index = (round + turn) % subjects.size();  // nobody always goes first
      if (is_pending(subjects[index])) {
        take_timing(study, subjects[index], progress[index], round, rule, clock);
      }
    }
    if (const std::optional<double> seconds = yardstick ? yardstick() : std::nullopt) {
      yardsticks.push_back(*seconds);
    }
    const auto is_spent = [&](size_t index) {
      const Progress& so_far = progress[index];
      const bool has_enough = so_far.taken - so_far.disturbed_count() >= rule.min_samples;
      const double patience =
          has_enough && subjects[index].patience > 0 ? subjects[index].patience : rule.budget_seconds;
      return so_far.seconds >= std::min(patience, rule.budget_seconds) || so_far.taken >= rule.max_samples;
    };
    // One that stopped as soon as it was steady would miss a change in the machine that the others then meet.
    bool all_have_enough = true;
    for (size_t index = 0; index < subjects.size(); ++index) {
      all_have_enough =
          all_have_enough && (!is_pending(subjects[index]) || is_spent(index) ||
                              rule.is_steady(subjects[index].result.measurements.front().samples));
    }
    for (size_t index = 0; index < subjects.size(); ++index) {
      if (is_pending(subjects[index]) && (all_have_enough || is_spent(index))) {
        finish_timing(subjects[index].result, progress[index], yardsticks);
      }
    }
  }
}

}  // namespace mulbench
