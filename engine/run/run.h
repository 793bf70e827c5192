#pragma once

#include "engine/sweep/sweep.h"

namespace mulbench {

struct Tally {
  int64_t pending = 0;
  int64_t ok = 0;
  int64_t skipped = 0;
  int64_t wrong = 0;
  int64_t failed = 0;

  void add(Status status, int64_t count = 1);
  [[nodiscard]] int64_t total() const { return pending + ok + skipped + wrong + failed; }
  // "38 ok, 2 skipped"
  [[nodiscard]] std::string to_string() const;
};

struct RunHeader {
  int64_t id = 0;
  std::string uuid;
  std::string created;  // UTC, as 2009-10-01T12:00:00Z
  std::string title;
  std::string notes = {};  // the user's
};

// A sweep that was executed, or is to be. It carries all that is needed to show it without its plugin.
struct Run {
  RunHeader header;
  StudyDescription study;
  Sweep sweep;
  std::vector<PointResult> points;  // all that were planned, in order; those not yet run are Pending

  [[nodiscard]] Tally tally() const;
  // The values that the axis takes in this run: names in the study's order, integers ascending.
  [[nodiscard]] std::vector<Value> values_of(const Axis& axis) const;
};

std::string new_uuid();

// A later release of the plugin may have more metrics than a run's own description. Returns their names.
std::vector<std::string> drop_unexplained(const StudyDescription& study, PointResult& result);

// A run of all the sweep's points, not yet stored. Throws as expand() does.
Run plan_run(const StudyDescription& study, const Sweep& sweep);

}  // namespace mulbench
