// Splits a run's cycles by phase and by kind of instruction.
#pragma once

#include <array>

#include "engine/avr/simulator.h"
#include "plugins/rainbow/kernels/shape.h"
#include "plugins/rainbow/oracle/parameters.h"
#include "plugins/rainbow/variant.h"

namespace mulbench::rainbow {

// In the order of kernels::Phase.
inline constexpr std::array kPhaseMetrics{"hash_cycles", "affine_cycles", "layer_cycles", "gauss_cycles",
                                          "public_map_cycles"};

struct Cost {
  int64_t cycles = 0;
  int stack = 0;
  std::array<int64_t, kPhaseMetrics.size()> by_phase{};
  std::array<int64_t, kWorkMetrics.size()> by_work{};
  uint64_t path = 0;  // a hash of every instruction's address, in the order of execution
};

// Sees the byte address of each instruction, once it has run and before its cost is counted.
using Watcher = std::function<void(uint32_t address, kernels::Phase phase)>;

class Meter {
 public:
  explicit Meter(ByteView program);

  // Calls a function without arguments, which starts by hashing, and adds what it costs.
  void call(avr::Simulator& simulator, uint32_t entry, Cost& cost, const Watcher& watcher,
            avr::CallOptions options = {}) const;

 private:
  struct Word {
    Work work = Work::Control;
    int phase_register = -1;  // if the instruction announces a phase
  };

  std::vector<Word> words_;
};

}  // namespace mulbench::rainbow
