// The counting build: the same methods, with a hook that counts and can report each step.
#pragma once

#include <functional>
#include <map>

#include "engine/sample.h"
#include "plugins/modexp/hook.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

struct Operations {
  int64_t multiplications = 0;
  int64_t divisions = 0;
};

struct Counts {
  Operations setup;     // constants, and the way into Montgomery's form, which the paper's formulas leave out
  Operations products;  // all the rest
  Operations largest;   // the most in one product, or in one common-multiplicand pair
  std::map<Branch, int64_t> branches;
  int64_t calls = 0;          // products and pairs
  size_t digits = 0;          // n
  size_t scratch_digits = 0;  // reserved
  Bytes answer;
};

// An integer just after a step has changed it.
struct Observation {
  Call call;
  int64_t call_number;  // products and pairs count from 1
  Step step;
  char name;
  std::vector<uint64_t> value;  // its digits, lowest first
  int64_t multiplications;      // so far, without the setup
  size_t scratch_digits;
};

using Observer = std::function<void(const Observation&)>;

// Runs one of the paper's methods. Throws std::invalid_argument for a problem that it cannot take.
Counts count(const Settings& settings, const Problem& problem, const Observer& observer = nullptr);

// The counts of a run that the oracle has accepted.
std::vector<Reading> counted_readings(const Settings& settings, const Problem& problem);

// The metrics that follow from the bytes of scratch that a run wrote.
std::vector<Reading> scratch_readings(const Settings& settings, const Problem& problem, size_t bytes);

}  // namespace mulbench::modexp
