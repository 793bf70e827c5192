// All that happens in one exponentiation. Both functions throw plugin::WrongResult unless the oracle accepts
// the answer, and std::invalid_argument for a modulus that the method cannot take.
#pragma once

#include "plugins/modexp/hook.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

inline constexpr size_t kLessonDelta = 2;

// An integer of the scratch memory, just after a step has changed it.
struct WatchedStep {
  Step step;
  char name;
  Bytes value;
  int multiplications;  // in this step
  int divisions;
};

enum class Purpose : uint8_t { Square, Multiply, Pair, Leave };

struct PowerState {
  Bytes s;
  Bytes c;
};

struct WatchedProduct {
  Purpose purpose;
  int bit;  // of the exponent; one past the top for Purpose::Leave
  PowerState before;
  PowerState after = {};
  std::vector<WatchedStep> steps = {};
};

struct Reservation {
  char name;
  Bytes after_setup;
};

struct WatchedRun {
  PaperMethod method;
  Operands operands;
  std::vector<Reservation> scratch = {};
  std::vector<WatchedProduct> products = {};
  Bytes answer = {};
};

WatchedRun watch_method(const PaperMethod& method, const Problem& problem);

// A power of the base, in Montgomery's form.
struct KnownPower {
  uint64_t exponent = 0;
  Bytes value;
};

struct WindowProduct {
  KnownPower left;
  uint64_t factor;  // the other operand's exponent; 0 in a squaring
  KnownPower result;
};

struct WindowRun {
  size_t width = 1;
  std::vector<WindowProduct> table = {};
  std::vector<WindowProduct> scan = {};
  KnownPower base = {};
  KnownPower power = {};
  Bytes answer = {};
};

// `tuned`'s scan of an exponent below 2^64. Montgomery's method on 8-bit digits makes its products here.
WindowRun watch_windows(const Problem& problem);

}  // namespace mulbench::modexp
