// `tuned` with one adc or sbc deleted, given back as a user's kernel.
#include <fmt/core.h>

#include "engine/avr/checked_kernel.h"
#include "plugins/multiprecision/avr/strategies.h"
#include "plugins/multiprecision/inputs.h"
#include "tests/plugins/own_code/kernels.h"

namespace mulbench::multiprecision {
namespace {

struct Counts {
  int mutants = 0;
  int past_measured = 0;  // that the 20 measured inputs let through
  int passed = 0;         // at the default settings
  int missed = 0;         // of those, that the longer search showed to be wrong
};

class Mutants : public OwnKernel {
 protected:
  // Tries one in `every` of the mutants that the measured inputs let through.
  void try_mutants(const Point& at, unsigned every, int64_t longer_search) {
    const Kernel kernel = generate_kernel(at, chip_);
    Counts counts;
    for (size_t index = 0; index < kernel.program.lines.size(); ++index) {
      const avr::Op op = kernel.program.lines[index].instruction.op;
      if (op != avr::Op::Adc && op != avr::Op::Sbc) {
        continue;
      }
      avr::Program mutant = kernel.program;
      mutant.lines[index].instruction = {};  // a nop, so that no jump moves
      ++counts.mutants;
      if (!passes_measured(mutant, kernel.shape) || (++counts.past_measured, random_() % every != 0)) {
        continue;
      }
      try {
        measure(at, code("mutant.S", mutant.assembly_source("mutant", "")));
      } catch (const plugin::WrongResult&) {
        continue;
      }
      ++counts.passed;
      const std::string found = search(mutant, kernel.shape, longer_search);
      EXPECT_EQ(found, "") << "instruction " << index << " of " << description_.arguments_for(at);
      counts.missed += found.empty() ? 0 : 1;
    }
    fmt::print("{}: {} mutants, {} past the measured inputs, {} ok by default, {} of them wrong\n",
               description_.arguments_for(at), counts.mutants, counts.past_measured, counts.passed,
               counts.missed);
    EXPECT_GT(counts.past_measured, 0);
  }

 private:
  [[nodiscard]] avr::CheckedKernel checked(const avr::Program& program, Shape shape, uint64_t seed) const {
    return {chip_,
            {{{0, program.machine_code()}}},
            0,
            avr::plain_signature(shape),
            std::make_unique<plugin::Product>(shape),
            seed,
            true};
  }

  [[nodiscard]] bool passes_measured(const avr::Program& program, Shape shape) const {
    try {
      avr::CheckedKernel kernel = checked(program, shape, 1);
      for (const Operands& input : measured_operands(shape, 1)) {
        kernel.evaluate(input);
      }
      return true;
    } catch (const plugin::WrongResult&) {
      return false;
    }
  }

  // Returns the failure, if any. Each of four seeds gets a quarter of the inputs.
  [[nodiscard]] std::string search(const avr::Program& program, Shape shape, int64_t inputs) const {
    try {
      for (const uint64_t seed : {101, 102, 103, 104}) {
        avr::CheckedKernel kernel = checked(program, shape, seed);
        for (int64_t done = 0; done < inputs / 4;) {
          done += kernel.check_more(inputs);
        }
      }
      return "";
    } catch (const plugin::WrongResult& wrong) {
      return wrong.what();
    }
  }

  avr::Chip chip_ = avr::chip_named("atmega128");
  plugin::Random random_{1};
};

TEST_F(Mutants, ASampleIsWrongByDefault) {
  try_mutants(point(160), 3, 1'000'000);
  try_mutants(point(128, "multiply"), 3, 1'000'000);
}

class EveryMutant : public Mutants, public testing::WithParamInterface<int> {};
TEST_P(EveryMutant, DISABLED_IsWrongByDefaultIfALongerSearchShowsIt) {
  for (const char* operation : {"square", "multiply"}) {
    try_mutants(point(GetParam(), operation), 1, 20'000'000);
  }
}
INSTANTIATE_TEST_SUITE_P(Tuned, EveryMutant, testing::Values(128, 160, 256, 512));

}  // namespace
}  // namespace mulbench::multiprecision
