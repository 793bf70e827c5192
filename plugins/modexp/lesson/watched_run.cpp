#include "plugins/modexp/lesson/watched_run.h"

#include <utility>

#include "plugins/modexp/cpu/sliding_window.h"
#include "plugins/modexp/method_kernel.h"
#include "plugins/modexp/oracle.h"

namespace mulbench::modexp {
namespace {

// What a Power points to.
struct Memory {
  explicit Memory(const Operands& operands)
      : state{operands.base, Bytes(operands.digits)},
        scratch(scratch_bound(operands.digits)),
        power{state.c.data(), state.s.data(),  operands.modulus.data(), operands.exponent.data(),
              scratch.data(), operands.digits, operands.exponent_bits,  operands.delta} {}

  PowerState state;
  Bytes scratch;
  Power<uint8_t> power;
};

struct Log {
  WatchedRun& run;
  const Memory& memory;
  int bit = 0;
  int multiplications = 0;  // since the last step
  int divisions = 0;

  void begin(Call call) {
    multiplications = divisions = 0;
    if (run.products.empty()) {
      const uint8_t* next = memory.scratch.data();
      for (Reservation& each : run.scratch) {
        std::copy_n(next, each.after_setup.size(), each.after_setup.begin());
        next += each.after_setup.size();
      }
    }
    const bool is_second = !run.products.empty() && run.products.back().bit == bit;
    Purpose purpose = call == Call::Pair ? Purpose::Pair : Purpose::Square;
    if (is_second) {
      run.products.back().purpose = Purpose::Multiply;
      run.products.back().after = memory.state;
    } else if (std::cmp_equal(bit, run.operands.exponent_bits)) {
      purpose = Purpose::Leave;
    }
    run.products.push_back({purpose, bit, memory.state});
  }
};

// Two methods call their accumulator C, which is also the result's name.
char scratch_name(char name) {
  return name == 'C' ? 'X' : name;
}

struct WatchingHook {
  Log* log;

  void multiplied() const { ++log->multiplications; }
  void divided() const { ++log->divisions; }
  void began(Call call) const {
    if (call != Call::Setup) {
      log->begin(call);
    }
  }
  void took(Branch /*branch*/) const {}
  void reserved(char name, size_t digits) const {
    log->run.scratch.push_back({scratch_name(name), Bytes(digits)});
  }
  void stepped(Step step, char name, const uint8_t* value, size_t digits) const {
    WatchedProduct& product = log->run.products.back();
    if (step != Step::Result) {
      product.steps.push_back({step, scratch_name(name), Bytes(value, value + digits),
                               std::exchange(log->multiplications, 0), std::exchange(log->divisions, 0)});
    } else if (name == 'S') {
      product.after = log->memory.state;
      ++log->bit;
    }
  }
};

// An element is its exponent, and then its digits.
struct WatchedField {
  Montgomery<uint8_t, NoHook>& method;
  size_t digits;
  std::vector<WindowProduct>& products;

  static uint8_t* digits_of(uint64_t* element) { return reinterpret_cast<uint8_t*>(element + 1); }
  [[nodiscard]] KnownPower known(const uint64_t* element) const {
    const auto* first = reinterpret_cast<const uint8_t*>(element + 1);
    return {element[0], Bytes(first, first + digits)};
  }

  [[nodiscard]] size_t size() const { return 1 + (digits + 7) / 8; }
  void multiply(uint64_t* out, const uint64_t* a, const uint64_t* b) const {
    const KnownPower left = known(a);
    const KnownPower right = known(b);
    method.multiply(digits_of(out), left.value.data(), right.value.data());
    out[0] = left.exponent + right.exponent;
    products.push_back({left, a == b ? 0 : right.exponent, known(out)});
  }
  void square(uint64_t* out, const uint64_t* a) const { multiply(out, a, a); }
};

}  // namespace

WatchedRun watch_method(const PaperMethod& method, const Problem& problem) {
  WatchedRun run{method, operands_for(problem, {method.form, 8, kLessonDelta})};
  Memory memory(run.operands);
  Log log{run, memory};
  method_kernel<uint8_t, WatchingHook>(method.id, false)(memory.power, {&log});
  if (!run.products.empty() && run.products.back().purpose == Purpose::Leave) {
    run.products.back().after = memory.state;
  }
  run.answer = run.operands.answer_from(memory.state.c);
  check_answer(problem, run.answer);
  return run;
}

WindowRun watch_windows(const Problem& problem) {
  const Operands operands = operands_for(problem, {Form::Odd, 8});
  Memory memory(operands);
  Montgomery<uint8_t, NoHook> method(memory.power, {});
  WindowRun run{window_width(operands.exponent.data(), operands.exponent_bits)};
  const WatchedField field{method, operands.digits, run.scan};

  std::vector<uint64_t> x(field.size());
  std::vector<uint64_t> table(kLargestTable * field.size());
  x[0] = 1;
  uint8_t* const digits = WatchedField::digits_of(x.data());
  std::ranges::copy(operands.base, digits);
  method.enter(digits);
  run.base = field.known(x.data());
  raise(field, x.data(), table.data(), operands.exponent.data(), operands.exponent_bits);
  run.power = field.known(x.data());
  method.leave(digits, memory.power.base);
  run.answer = operands.answer_from(field.known(x.data()).value);
  check_answer(problem, run.answer);

  const auto table_end = run.scan.begin() + (run.width == 1 ? 0 : 1 << (run.width - 1));
  run.table.assign(run.scan.begin(), table_end);
  run.scan.erase(run.scan.begin(), table_end);
  return run;
}

}  // namespace mulbench::modexp
