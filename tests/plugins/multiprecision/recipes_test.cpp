// The generator behind `tuned`, on the committed recipes and on any that the search might try.
#include <random>

#include <gtest/gtest.h>

#include "engine/avr/kernel_runner.h"
#include "engine/avr/kernels/tuned/levels.h"
#include "plugins/multiprecision/inputs.h"
#include "tests/plugins/multiprecision/points.h"

namespace mulbench::avr::kernels {
namespace {

void expect_right(Shape shape, const Routine& routine, uint64_t seed) {
  KernelRunner runner(chip_named("atmega328p"), {{{0, as_kernel(routine).machine_code()}}}, 0, seed);
  for (const multiprecision::Operands& input : multiprecision::test_operands(shape.bytes, seed)) {
    const Bytes& b = shape.is_square() ? input.a : input.b;
    ASSERT_EQ(runner.run(input.a, b, 2 * b.size()).result, multiprecision::expected_product(input.a, b));
  }
}

std::vector<uint8_t> random_choices(std::span<const int> options, std::mt19937& random) {
  std::vector<uint8_t> choices;
  for (const int count : options) {
    choices.push_back(random() % count);
  }
  return choices;
}

Plan random_plan(int bytes, std::mt19937& random) {
  Plan plan;
  if (bytes >= 6 && random() % 4 != 0) {
    const int high = bytes - bytes / 2;
    plan.parts = {random_plan(bytes / 2, random), random_plan(high, random), random_plan(high, random)};
  }
  plan.choices = random_choices(plan.options(), random);
  return plan;
}

TEST(Recipes, TheCommittedOnesWorkUnderTheDeepestCalls) {
  for (const Operation operation : {Operation::Square, Operation::Multiply}) {
    for (int bytes = kMinCoreBytes; bytes <= kMaxCoreBytes; ++bytes) {
      const Shape shape{operation, bytes};
      SCOPED_TRACE(to_string(best_recipe(shape)));
      expect_right(shape,
                   core_routine(shape, best_recipe(shape), kMaxCallingLevels * kReturnAddressRoom).value(),
                   bytes);
    }
  }
}

TEST(Recipes, RandomOnesAgreeWithOpenSsl) {
  std::mt19937 random(1);
  int checked = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const Shape shape{trial % 4 == 0 ? Operation::Square : Operation::Multiply,
                      kMinCoreBytes + static_cast<int>(random() % 21)};
    const std::string text =
        to_string(CoreRecipe{random_choices(kKernelOptions, random), random_plan(shape.bytes, random)});
    SCOPED_TRACE(testing::Message() << shape.bytes << " bytes by " << text);
    // Some need more of a frame than they allow themselves.
    if (const std::optional<Routine> routine = core_routine(shape, parse_recipe(text), 0, 2)) {
      expect_right(shape, *routine, trial);
      ++checked;
    }
  }
  EXPECT_GT(checked, 300);
}

TEST(Recipes, BadTextIsRefused) {
  EXPECT_NO_THROW(parse_recipe("000000:00000000"));
  for (const char* text : {"", "000000", "000000:0000000", "000000:90000000", "000000:00000000 ",
                           "000000:0000000000000000000(00000000 00000000)"}) {
    EXPECT_THROW(parse_recipe(text), std::invalid_argument) << text;
  }
}

}  // namespace
}  // namespace mulbench::avr::kernels
