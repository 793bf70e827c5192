// A plugin's answers to `open` and `sample`.
#pragma once

#include "engine/result.h"

namespace mulbench {

struct Opening {
  Status status = Status::Ok;
  std::string detail = {};
  int64_t handle = 0;
  int input_count = 0;  // an exact point is sampled once on each input
  Facts environment = {};
  double patience = 0;  // if not 0, the seconds after which a timing with enough samples stops, steady or not
};

struct Reading {
  std::string metric;
  double value = 0;
  Origin origin = Origin::Measured;
};

struct Sample {
  Status status = Status::Ok;  // Pending means "ask again", with progress in `detail`
  std::string detail = {};     // of an ok sample, what the checks found
  std::vector<Reading> readings = {};
  Facts evidence = {};
  bool disturbed = false;  // a timing during which a thread lost its core
  bool paused = false;     // the worker was stopped, or the machine slept; the worker sets this itself
};

}  // namespace mulbench
