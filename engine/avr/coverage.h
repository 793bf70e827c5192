// Which way each carry and each branch has gone, and inputs that made them go the rare way.
#pragma once

#include "engine/avr/lockstep.h"

namespace mulbench::avr {

class Coverage {
 public:
  // For a Lockstep's listener. `inputs` are those of the lanes.
  void record(uint32_t address, Event event, const Lanes& lanes, std::span<const Operands> inputs);
  // Call before each batch.
  void begin_batch(size_t inputs);

  // An input to vary, the likelier the rarer what it did. Null while there is none.
  [[nodiscard]] const Operands* promising_input(plugin::Random& random) const;
  // The events that the last batch was the first to meet, each with its instruction and a lane.
  struct Novelty {
    uint32_t address = 0;
    size_t lane = 0;
  };
  [[nodiscard]] const std::vector<Novelty>& novelties() const { return novelties_; }

  // The instructions that met one of the two events, and never the other, with that which they never met.
  [[nodiscard]] std::vector<std::pair<uint32_t, Event>> one_sided(Event clear, Event set) const;

 private:
  struct Tally {
    int64_t hits = 0;
    int64_t batch = 0;  // the last that gave it a witness
    int witness = -1;   // in witnesses_
  };
  struct Witness {
    size_t tally = 0;
    Operands input = {};
  };

  std::vector<Tally> tallies_;  // by word address, then by event
  std::vector<Witness> witnesses_;
  std::vector<Novelty> novelties_;
  int64_t batch_ = 0;
  int64_t inputs_ = 0;
};

}  // namespace mulbench::avr
