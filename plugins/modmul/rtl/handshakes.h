// A core under back-pressure, with changes of modulus in mid-stream.
#pragma once

#include <functional>
#include <random>

#include "plugins/modmul/core.h"

namespace mulbench::modmul {

// What the check happened to exercise.
struct Pressure {
  int changes_in_flight = 0;
  int held_behind_another = 0;  // cycles
};

// Every input changes at random, with rubbish on the buses that are not valid. It starts with a reset. Throws
// plugin::WrongResult for a wrong product or a broken rule, and CycleLimitReached.
Pressure check_handshakes(Core& core, const std::function<Integer()>& draw_modulus, int result_count,
                          std::mt19937_64& random);

}  // namespace mulbench::modmul
