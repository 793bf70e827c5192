// What the CPU strategies do for each bit of the key. The code that is timed has no hooks: it is a template,
// and runs here over a field that takes notes.
#pragma once

#include "plugins/x25519/cpu/ten_limb_field.h"
#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

struct WatchedPoint {
  Element x{};
  Element z{};
};

struct WatchedBit {
  // Whether that took any field operations. The point at infinity takes none.
  bool doubled = false;
  bool added = false;
  OperationCounts counts = {};  // so far
  WatchedPoint twice = {};      // in a ladder
  WatchedPoint sum = {};
};

struct WatchedScan {
  OperationCounts table;         // for the odd multiples of a window method
  std::vector<WatchedBit> bits;  // 256 of them, from the top
  OperationCounts counts;
  Element result{};
};

// For a point of the study: serial, tuned, or one of the survey. The survey throws std::invalid_argument for
// a u on the twist.
WatchedScan watch_scan(const Point& point, const Input& input);

}  // namespace mulbench::x25519
