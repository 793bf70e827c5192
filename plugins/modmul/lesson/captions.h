// What each core does in each state of a product, in words.
#pragma once

#include <string>

namespace mulbench::modmul {

struct Narration {
  std::string title;  // of the key step at which this is first said, or empty
  std::string caption;
};

struct Moment {
  std::string strategy;
  std::string state;
  int beat = 0;              // how many cycles it has been in this state
  bool wide = false;         // the modulus is wider than the multiplier
  bool multiplying = false;  // the reduction has not begun
  bool bit = false;          // of a, in `interleaved`
};

// Throws std::logic_error for a state that no product passes through.
Narration narrate(const Moment& moment);

}  // namespace mulbench::modmul
