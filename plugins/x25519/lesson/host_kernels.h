// The GPU kernels' source, compiled for the host and watched. No GPU is needed.
#pragma once

#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

enum class RoundKind : uint8_t { Swap, Add, Subtract, Multiply };

// One lane's field operation, in RFC 7748's names where it has them.
struct LaneJob {
  int lane;
  std::string name;
  std::string expression;
};

// What the lanes do at the same time.
struct Round {
  RoundKind kind;
  std::vector<LaneJob> jobs = {};
};

struct WatchedLadderStep {
  bool swapped = false;
  std::vector<Round> rounds;
  std::map<std::string, Element> before;  // x2, z2, x3 and z3, once swapped
  std::map<std::string, Element> after;
  Element result{};  // of the whole ladder
};

// Runs a whole scalar multiplication, and watches the step for one bit.
WatchedLadderStep watch_one_lane_step(const Input& input, int bit);
WatchedLadderStep watch_four_lane_step(const Input& input, int bit);

struct WatchedFieldProduct {
  std::vector<std::vector<uint64_t>> terms;  // what each lane added to its sums, in order
  std::array<uint32_t, 10> limbs{};          // once carried
  int barriers = 0;
  Element result{};
};

WatchedFieldProduct watch_one_lane_product(const Input& input);
WatchedFieldProduct watch_ten_lane_product(const Input& input);

}  // namespace mulbench::x25519
