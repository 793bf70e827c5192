#include "plugins/modmul/rtl/handshakes.h"

#include <deque>

#include <fmt/core.h>

#include "engine/plugin/study.h"
#include "plugins/modmul/inputs.h"
#include "plugins/modmul/oracle.h"
#include "plugins/modmul/rtl/driver.h"

namespace mulbench::modmul {

Pressure check_handshakes(Core& core, const std::function<Integer()>& draw_modulus, int result_count,
                          std::mt19937_64& random) {
  const Integer rubbish = Integer::all_ones(kMaxBits);
  Integer modulus = draw_modulus();
  Driver(core).load_modulus(modulus);
  std::deque<Integer> expected;
  std::optional<Integer> next_modulus;
  bool was_held = false;
  bool is_blocked = false;
  Pressure pressure;
  for (int results = 0, waited = 0; results < result_count; ++waited) {
    const auto require = [&](bool holds, const char* otherwise) {
      if (!holds) {
        throw plugin::WrongResult(
            fmt::format("under back-pressure, after {} results, {}", results, otherwise),
            {{"modulus", modulus.hex()}});
      }
    };
    if (waited > 3 * kCycleLimit) {
      throw CycleLimitReached(
          fmt::format("under back-pressure, the core gave no result for {} cycles", 3 * kCycleLimit));
    }
    // Long enough, now and then, for even the slowest core to catch up with its last result.
    is_blocked = is_blocked ? random() % 400 != 0 : was_held && random() % 16 == 0;
    const Inputs inputs = [&] {
      const bool offers = random() % 2 == 0 && expected.size() < 3;
      return Inputs{.modulus_valid = next_modulus.has_value(),
                    .operand_valid = offers,
                    .result_ready = !is_blocked && random() % 2 == 0,
                    .modulus = next_modulus.value_or(rubbish),
                    .operands = offers ? random_operands(modulus, random) : Operands{rubbish, rubbish}};
    }();

    const Outputs outputs = core.cycle(inputs);
    require(outputs.result_valid || !was_held, "result_valid_o fell before the result was taken");
    require(!outputs.result_valid || !expected.empty(), "result_valid_o was high with no product under way");
    require(!outputs.result_valid || outputs.result == expected.front(),
            was_held ? "result_o changed before it was taken" : "a product differed from OpenSSL's");
    require(!(inputs.modulus_valid && outputs.operand_ready),
            "operand_ready_o was high while a modulus was on offer");
    was_held = outputs.result_valid && !inputs.result_ready;
    pressure.held_behind_another += was_held && expected.size() > 1 ? 1 : 0;
    if (outputs.result_valid && inputs.result_ready) {
      expected.pop_front();
      ++results;
      waited = 0;
    }
    if (next_modulus && outputs.modulus_ready) {
      modulus = *next_modulus;
      next_modulus.reset();
    }
    if (inputs.operand_valid && outputs.operand_ready) {
      expected.push_back(expected_product(inputs.operands, modulus));
      if (random() % 12 == 0) {
        next_modulus = random() % 4 == 0 ? modulus : draw_modulus();
        ++pressure.changes_in_flight;
      }
    }
  }
  return pressure;
}

}  // namespace mulbench::modmul
