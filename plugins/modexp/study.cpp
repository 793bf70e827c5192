#include "plugins/modexp/study.h"

#include <array>

#include <fmt/core.h>

#include "engine/avr/firmware/multiplier.h"
#include "engine/cpu/host_function.h"
#include "engine/hex.h"
#include "engine/json.h"
#include "plugins/modexp/counting.h"
#include "plugins/modexp/oracle.h"

namespace mulbench::modexp {
namespace {

constexpr size_t kMaxTracedDigits = 500'000;

Problem problem_in(const Json& input) {
  Problem problem{plugin::operand_in(input, "base", integer_from_hex),
                  plugin::operand_in(input, "exponent", integer_from_hex),
                  plugin::operand_in(input, "modulus", integer_from_hex)};
  require_solvable(problem);
  return problem;
}

Json step_of(const Observation& seen) {
  constexpr std::array kCalls{"setup", "product", "pair"};
  constexpr std::array kSteps{"multiply", "reduce", "correct", "result"};
  return {{"call", kCalls.at(static_cast<size_t>(seen.call))},
          {"call_number", seen.call_number},
          {"step", kSteps.at(static_cast<size_t>(seen.step))},
          {"name", std::string(1, seen.name)},
          {"digits", seen.value},
          {"multiplications", seen.multiplications},
          {"scratch_digits", seen.scratch_digits}};
}

}  // namespace

Json SolvingTarget::eval(const Point& point, const Json& input) {
  return evaluate(settings_at(point), input);
}

Json SolvingTarget::eval_code(const Point& point, const UserCode& code, const Json& input) {
  return evaluate(settings_at(point, code), input);
}

Condition SolvingTarget::inspect_code(const Point& point, const UserCode& code) {
  const avr::Chip& chip = avr::chip_named(kChip);
  Condition limits = includes(point, {{kTargetAxis, kChip}})
                         ? avr::multiplier_limits(code, chip)
                         : avr::target_for_code(code, chip, [&] { const cpu::HostFunction built(code); });
  if (limits.at(kTargetAxis).front() == Value(kChip)) {
    limits[kStrategyAxis] = {"tuned"};
  }
  return limits;
}

Json SolvingTarget::evaluate(const Settings& settings, const Json& input) {
  const Problem problem = problem_in(input);
  const Bytes answer = solve(settings, problem);
  check_answer(problem, answer);
  return {{"result", hex_of_integer(answer)}};
}

Json SolvingTarget::trace(const Point& point, const Json& input) {
  const Settings settings = settings_at(point);
  if (settings.method() == nullptr) {
    throw std::invalid_argument(
        fmt::format("{} has no trace; use one of the paper's methods", settings.strategy));
  }
  const Problem problem = problem_in(input);
  Json steps = Json::array();
  size_t digits = 0;
  const Counts counts = count(settings, problem, [&](const Observation& seen) {
    digits += seen.value.size();
    if (digits > kMaxTracedDigits) {
      throw std::invalid_argument("the trace is too long; use a shorter exponent or modulus");
    }
    steps.push_back(step_of(seen));
  });
  check_answer(problem, counts.answer);
  return {{"result", hex_of_integer(counts.answer)}, {"steps", steps}};
}

}  // namespace mulbench::modexp
