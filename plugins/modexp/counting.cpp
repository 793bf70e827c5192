#include "plugins/modexp/counting.h"

#include "plugins/modexp/calculation.h"
#include "plugins/modexp/formulas.h"
#include "plugins/modexp/method_kernel.h"
#include "plugins/modexp/oracle.h"

namespace mulbench::modexp {
namespace {

struct Tally {
  const Observer& observer;
  Counts counts = {};
  Call call = Call::Setup;
  int64_t call_number = 0;
  Operations current = {};

  void end_call() {
    Operations& total = call == Call::Setup ? counts.setup : counts.products;
    total.multiplications += current.multiplications;
    total.divisions += current.divisions;
    if (call != Call::Setup) {
      counts.largest = {std::max(counts.largest.multiplications, current.multiplications),
                        std::max(counts.largest.divisions, current.divisions)};
    }
    current = {};
  }

  template <typename Digit>
  [[gnu::noinline]] void report(Step step, char name, const Digit* value, size_t digits) const {
    observer({call,
              call_number,
              step,
              name,
              {value, value + digits},
              counts.products.multiplications + current.multiplications,
              counts.scratch_digits});
  }
};

struct CountingHook {
  Tally* tally;

  void multiplied() const { ++tally->current.multiplications; }
  void divided() const { ++tally->current.divisions; }
  [[gnu::noinline]] void began(Call call) const {
    tally->end_call();
    tally->call = call;
    tally->call_number += call == Call::Setup ? 0 : 1;
  }
  [[gnu::noinline]] void took(Branch branch) const { ++tally->counts.branches[branch]; }
  void reserved(char /*name*/, size_t digits) const { tally->counts.scratch_digits += digits; }
  template <typename Digit>
  void stepped(Step step, char name, const Digit* value, size_t digits) const {
    if (tally->observer) {
      tally->report(step, name, value, digits);
    }
  }
};

Reading exact(const char* metric, auto value) {
  return {metric, static_cast<double>(value), Origin::Simulated};
}

}  // namespace

Counts count(const Settings& settings, const Problem& problem, const Observer& observer) {
  const Operands operands = operands_for(problem, settings.layout());
  Tally tally{observer, {.digits = operands.digits}};
  tally.counts.answer = with_digit(settings.digit_bits, [&]<typename Digit>(Digit) {
    const auto kernel = method_kernel<Digit, CountingHook>(settings.method()->id, settings.horner);
    KernelCalculation<Digit> calculation([&](const Power<Digit>& power) { kernel(power, {&tally}); },
                                         operands, scratch_bound(operands.digits));
    calculation.run();
    return calculation.take_answer(0);
  });
  tally.end_call();
  tally.counts.calls = tally.call_number;
  return tally.counts;
}

std::vector<Reading> counted_readings(const Settings& settings, const Problem& problem) {
  Counts counts = count(settings, problem);
  check_answer(problem, counts.answer);
  std::vector<Reading> readings{exact("multiplications", counts.products.multiplications),
                                exact("divisions", counts.products.divisions),
                                exact("product_multiplications", counts.largest.multiplications),
                                exact("product_divisions", counts.largest.divisions),
                                exact("setup_multiplications", counts.setup.multiplications)};
  if (const auto formula = product_multiplications(settings.method()->id, counts.digits, settings.delta)) {
    readings.push_back(
        exact("formula_ratio", static_cast<double>(counts.largest.multiplications) / *formula));
  }
  if (settings.strategy == "morita-yang" && counts.calls > 0) {
    const auto rows = static_cast<double>(counts.calls) * static_cast<double>(counts.digits);
    readings.push_back(
        exact("subtracting_rows", 100 * static_cast<double>(counts.branches[Branch::SecondQuotient]) / rows));
  }
  return readings;
}

std::vector<Reading> scratch_readings(const Settings& settings, const Problem& problem, size_t bytes) {
  const size_t digit_bits = settings.method() != nullptr || settings.on_avr ? settings.digit_bits : 64;
  const size_t digits = (bit_length(problem.modulus) + digit_bits - 1) / digit_bits;
  return {exact("scratch", bytes),
          exact("scratch_integers",
                static_cast<double>(8 * bytes) / static_cast<double>((digits + 2) * digit_bits))};
}

}  // namespace mulbench::modexp
