#include "engine/run/run.h"

#include <random>
#include <set>

#include <fmt/format.h>

#include "engine/support/lists.h"
#include "engine/sweep/own_strategies.h"

namespace mulbench {
namespace {

// The user's code is among the default strategies, so the summary alone would not mention it.
std::string title_of(const StudyDescription& study, const Sweep& sweep) {
  const std::string summary = summarise(study, sweep);
  std::vector<std::string> files;
  for (const UserCode& code : sweep.code) {
    if (std::ranges::count(values_in(study, sweep, study.axis(kStrategyAxis)), Value(code.strategy)) > 0) {
      add_once(files, code.file_name);
    }
  }
  return files.empty() ? summary : joined(files, ", ") + ": " + summary;
}

}  // namespace

void Tally::add(Status status, int64_t count) {
  switch (status) {
    case Status::Pending:
      pending += count;
      break;
    case Status::Ok:
      ok += count;
      break;
    case Status::Skipped:
      skipped += count;
      break;
    case Status::Wrong:
      wrong += count;
      break;
    case Status::Failed:
      failed += count;
      break;
  }
}

std::string Tally::to_string() const {
  std::string text = fmt::format("{} ok", ok);
  for (const auto& [count, status] : {std::pair{skipped, Status::Skipped},
                                      {wrong, Status::Wrong},
                                      {failed, Status::Failed},
                                      {pending, Status::Pending}}) {
    if (count > 0) {
      text += fmt::format(", {} {}", count, mulbench::to_string(status));
    }
  }
  return text;
}

Tally Run::tally() const {
  Tally tally;
  for (const PointResult& result : points) {
    tally.add(result.status);
  }
  return tally;
}

std::vector<Value> Run::values_of(const Axis& axis) const {
  std::set<Value> taken;
  for (const PointResult& result : points) {
    if (const auto found = result.point.find(axis.name); found != result.point.end()) {
      taken.insert(found->second);
    }
  }
  return axis.in_order(taken);
}

std::string new_uuid() {
  std::random_device random;
  return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:04x}{:08x}", random(), random() & 0xffffU,
                     random() & 0xfffU, 0x8000U | (random() & 0x3fffU), random() & 0xffffU, random());
}

std::vector<std::string> drop_unexplained(const StudyDescription& study, PointResult& result) {
  std::vector<std::string> dropped;
  std::erase_if(result.measurements, [&](const Measurement& each) {
    const bool is_unknown = std::ranges::count(study.metrics, each.metric, &Metric::name) == 0;
    if (is_unknown) {
      dropped.push_back(each.metric);
    }
    return is_unknown;
  });
  return dropped;
}

Run plan_run(const StudyDescription& study, const Sweep& sweep) {
  Run run{{}, with_code(study, sweep.code), sweep, {}};
  run.header.title = title_of(run.study, sweep);
  for (const Axis& axis : run.study.axes) {
    run.sweep.axes[axis.name] = values_in(run.study, sweep, axis);  // a later release may have other defaults
  }
  for (Point& point : expand(run.study, sweep)) {
    run.points.push_back({std::move(point)});
  }
  return run;
}

}  // namespace mulbench
