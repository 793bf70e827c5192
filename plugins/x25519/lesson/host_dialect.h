// The host's version of gpu/kernels/dialect.cuh, and the kernel files that all strategies share.
// Only host_kernels.cpp includes it.
#pragma once

#include <barrier>
#include <cstdint>
#include <vector>

#include "plugins/x25519/gpu/kernels/teams.h"

#define INLINED inline
#define WHOLE_OPERATION inline
#define CONSTANT const
#define GLOBAL
#define SHARED
#define UNROLLED
#define ROLLED
#define BARRIER() lane_state.meet()

namespace mulbench::x25519::on_host {

using u32 = uint32_t;
using u64 = uint64_t;

// A lane is a thread here too. Lanes that take turns on one thread have no barrier.
struct LaneState {
  std::barrier<>* barrier = nullptr;
  std::vector<uint64_t>* terms = nullptr;
  int barriers = 0;

  void meet() {
    ++barriers;
    if (barrier != nullptr) {
      barrier->arrive_and_wait();
    }
  }
};

inline thread_local LaneState lane_state;

// Stands in for u64 in the fields, whose only use of += on it is to add a limb product to a column.
struct WatchedSum {
  uint64_t value;

  WatchedSum(uint64_t start = 0) : value(start) {}
  operator uint64_t() const { return value; }
  void operator+=(uint64_t term) {
    value += term;
    if (lane_state.terms != nullptr) {
      lane_state.terms->push_back(term);
    }
  }
};

// They are C, for compilers with other warnings.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
// clang-format off
#include "plugins/x25519/gpu/kernels/task.cuh"
#include "plugins/x25519/gpu/kernels/ten_limbs.cuh"

namespace serial {
using u64 = WatchedSum;
#include "plugins/x25519/gpu/kernels/serial_field.cuh"
#include "plugins/x25519/gpu/kernels/fermat_inverse.cuh"
#include "plugins/x25519/gpu/kernels/four_lane_rounds.cuh"
}  // namespace serial

namespace ten_lane {
using u64 = WatchedSum;
#include "plugins/x25519/gpu/kernels/ten_lane_field.cuh"
}  // namespace ten_lane
// clang-format on
#pragma GCC diagnostic pop

}  // namespace mulbench::x25519::on_host
