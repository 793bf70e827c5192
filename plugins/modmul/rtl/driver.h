// Works a core's handshakes, and counts the clock edges between them.
#pragma once

#include <functional>
#include <stdexcept>

#include "plugins/modmul/core.h"

namespace mulbench::modmul {

// The longest wait for one handshake. The slowest that is right is Nikhilam division of 525 iterations,
// which takes 3,153 cycles.
inline constexpr int kCycleLimit = 10'000;

class CycleLimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct SetUp {
  int cycles = 0;  // the edges after the one that loads the modulus, until operands can be loaded
  int iterations = 0;
};

struct Product {
  Integer result;
  int cycles = 0;           // the edges after the one that loads the operands, until the result is valid
  int multiply_cycles = 0;  // those before the reduction begins
};

// With operands always on offer and results taken at once, between the first result and the last but one.
struct Stream {
  std::vector<Integer> results;
  double cycles_per_result = 0;
  double multiplier_share = 0;  // of the cycles
};

// Every member may throw CycleLimitReached. Nothing here checks an input or a result.
class Driver {
 public:
  using Observer = std::function<void(const Inputs&, const Outputs&)>;

  // Resets the core. The observer sees every cycle after that.
  explicit Driver(Core& core, Observer observer = {});

  SetUp load_modulus(const Integer& modulus);
  Product multiply(const Operands& operands);
  // Needs three pairs or more.
  Stream stream(std::span<const Operands> all);

 private:
  Outputs cycle();
  // Runs to the first cycle with `signal` high, and gives its outputs. `each` sees the cycles before it.
  Outputs wait_for(bool Outputs::* signal, const char* event,
                   const std::function<void(const Activity&)>& each = {});

  Core& core_;
  Observer observer_;
  Inputs inputs_;
};

}  // namespace mulbench::modmul
