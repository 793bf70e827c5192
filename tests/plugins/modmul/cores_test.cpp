// The cores at their ports, against OpenSSL.
#include <algorithm>
#include <deque>

#include <gtest/gtest.h>

#include "plugins/modmul/inputs.h"
#include "plugins/modmul/moduli.h"
#include "plugins/modmul/oracle.h"
#include "plugins/modmul/rtl/driver.h"
#include "tests/plugins/modmul/points.h"

namespace mulbench::modmul {
namespace {

struct Subject {
  const char* name;
  const char* strategy;
  int word_bits = 0;
};

void PrintTo(const Subject& subject, std::ostream* stream) {
  *stream << subject.name;
}

class ModmulCore : public testing::TestWithParam<Subject> {
 protected:
  [[nodiscard]] Integer fitted(const Integer& modulus) const {
    return variant_.strategy().needs_odd_modulus ? modulus | Integer::power_of_two(0) : modulus;
  }

  Integer random_modulus(int bits) {
    return fitted(random_integer(bits, random_) | Integer::power_of_two(bits - 1));
  }

  Integer random_modulus() { return random_modulus(kModulusBits.at(random_() % kModulusBits.size())); }

  static void check_stream(Driver& driver, const Integer& modulus, const std::vector<Operands>& all) {
    driver.load_modulus(modulus);
    const Stream stream = driver.stream(all);
    for (size_t pair = 0; pair < all.size(); ++pair) {
      ASSERT_TRUE(stream.results[pair] == expected_product(all[pair], modulus))
          << all[pair].a.hex() << " * " << all[pair].b.hex() << " mod " << modulus.hex();
    }
  }

  Variant variant_{point_of(GetParam().strategy, "p256", GetParam().word_bits)};
  std::unique_ptr<Core> core_ = variant_.make_core();
  Driver driver_{*core_};
  std::mt19937_64 random_{4};
};

TEST_P(ModmulCore, IsRightOnEveryNamedModulus) {
  for (const NamedModulus& named : named_moduli()) {
    const Integer modulus = modulus_from(named.name);
    check_stream(driver_, modulus, test_operands(modulus, 1));
  }
}

TEST_P(ModmulCore, IsRightOnTheSmallestTheLargestAndRandomModuli) {
  for (const int bits : kModulusBits) {
    const Integer smallest = Integer::power_of_two(bits - 1);
    for (const Integer& modulus :
         {fitted(smallest), smallest | Integer::power_of_two(0), Integer::all_ones(bits),
          fitted(Integer::all_ones(bits).minus(1)), random_modulus(bits), random_modulus(bits)}) {
      check_stream(driver_, modulus, test_operands(modulus, random_()));
    }
  }
}

TEST_P(ModmulCore, SkipsItsSetUpWhileTheModulusStaysTheSame) {
  const Integer modulus = modulus_from("brainpoolP256r1");
  const int first = driver_.load_modulus(modulus).cycles;
  EXPECT_EQ(driver_.load_modulus(modulus).cycles, 0);
  check_stream(driver_, modulus, test_operands(modulus, 1));
  driver_.load_modulus(modulus_from("p256"));
  EXPECT_EQ(driver_.load_modulus(modulus).cycles, first);
}

// Every input changes at random, with rubbish on the buses that are not valid.
TEST_P(ModmulCore, KeepsToTheHandshakeUnderBackPressureAndChangesOfModulus) {
  constexpr int kResults = 300;
  Integer modulus = random_modulus();
  driver_.load_modulus(modulus);
  std::deque<Integer> expected;
  std::optional<Integer> next_modulus;
  bool was_held = false;
  bool is_blocked = false;
  int changes_in_flight = 0;
  int held_behind_another = 0;
  for (int results = 0, cycle = 0; results < kResults; ++cycle) {
    ASSERT_LT(cycle, kResults * kCycleLimit);
    // Long enough, now and then, for even the slowest core to catch up with its last result.
    is_blocked = is_blocked ? random_() % 400 != 0 : was_held && random_() % 16 == 0;
    Inputs inputs{.modulus_valid = next_modulus.has_value(),
                  .operand_valid = random_() % 4 != 0,
                  .result_ready = !is_blocked && random_() % 2 == 0,
                  .modulus = next_modulus ? *next_modulus : Integer::all_ones(kMaxBits),
                  .operands = {Integer::all_ones(kMaxBits), Integer::all_ones(kMaxBits)}};
    if (inputs.operand_valid && expected.size() < 3 && cycle % 3 != 2) {
      inputs.operands = random_operands(modulus, random_);
    } else {
      inputs.operand_valid = false;
    }

    const Outputs outputs = core_->cycle(inputs);
    ASSERT_TRUE(outputs.result_valid || !was_held) << "a result was withdrawn";
    was_held = outputs.result_valid && !inputs.result_ready;
    held_behind_another += was_held && expected.size() > 1 ? 1 : 0;
    if (outputs.result_valid) {
      ASSERT_FALSE(expected.empty());
      ASSERT_TRUE(outputs.result == expected.front()) << "result " << results << " mod " << modulus.hex();
      if (inputs.result_ready) {
        expected.pop_front();
        ++results;
      }
    }
    if (inputs.modulus_valid && outputs.modulus_ready) {
      modulus = *std::exchange(next_modulus, std::nullopt);
    }
    if (inputs.operand_valid && outputs.operand_ready) {
      expected.push_back(expected_product(inputs.operands, modulus));
      if (random_() % 12 == 0) {
        next_modulus = random_() % 4 == 0 ? modulus : random_modulus();
        ++changes_in_flight;
      }
    }
  }
  EXPECT_GT(changes_in_flight, 10);
  EXPECT_GT(held_behind_another, 100);
}

TEST_P(ModmulCore, ForgetsEverythingAtAResetInAnyCycle) {
  for (const char* name : {"p192", "p384"}) {
    const Integer modulus = modulus_from(name);
    const Operands operands = test_operands(modulus, 1).back();
    const int busy_cycles = driver_.load_modulus(modulus).cycles + driver_.multiply(operands).cycles + 4;
    for (int cycles = 0; cycles < busy_cycles; cycles += 1 + busy_cycles / 64) {
      core_->cycle({.reset = true});
      Inputs inputs{.operand_valid = true, .result_ready = false, .modulus = modulus, .operands = operands};
      for (int cycle = 0; cycle <= cycles; ++cycle) {
        inputs.modulus_valid = cycle == 0;
        core_->cycle(inputs);
      }
      inputs.reset = true;
      core_->cycle(inputs);
      for (int cycle = 0; cycle < 20; ++cycle) {
        const Outputs outputs = core_->cycle({.operand_valid = true});
        ASSERT_TRUE(outputs.modulus_ready && !outputs.operand_ready && !outputs.result_valid) << cycles;
      }
      driver_.load_modulus(modulus);
      ASSERT_TRUE(driver_.multiply(operands).result == expected_product(operands, modulus)) << cycles;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, ModmulCore,
                         testing::Values(Subject{"ChoeShin", "choe-shin"}, Subject{"Tuned", "tuned"},
                                         Subject{"Interleaved", "interleaved"},
                                         Subject{"Montgomery8", "montgomery", 8},
                                         Subject{"Montgomery32", "montgomery", 32},
                                         Subject{"Montgomery56", "montgomery", 56}),
                         testing::PrintToStringParamName());

class ModmulBarrettCore : public ModmulCore {
 protected:
  void check_products(int moduli, int products_each) {
    for (int count = 0; count < moduli && !HasFailure(); ++count) {
      const Integer modulus =
          count < std::ssize(named_moduli()) ? modulus_from(named_moduli()[count].name) : random_modulus();
      std::vector<Operands> all(products_each);
      std::ranges::generate(all, [&] { return random_operands(modulus, random_); });
      check_stream(driver_, modulus, all);
    }
  }
};

TEST_P(ModmulBarrettCore, IsRightOn100000Products) {
  check_products(200, 500);
}

TEST_P(ModmulBarrettCore, DISABLED_IsRightOn1000000ProductsOver5000Moduli) {
  check_products(5000, 200);
}

INSTANTIATE_TEST_SUITE_P(, ModmulBarrettCore,
                         testing::Values(Subject{"ChoeShin", "choe-shin"}, Subject{"Tuned", "tuned"}),
                         testing::PrintToStringParamName());

TEST(ModmulSetUp, TunedTakesTheSameTimeForEveryModulus) {
  const std::unique_ptr<Core> core = tuned_core();
  Driver driver(*core);
  std::mt19937_64 random(1);
  for (int round = 0; round < 200; ++round) {
    for (const int bits : kModulusBits) {
      const Integer modulus = random_integer(bits, random) | Integer::power_of_two(bits - 1);
      ASSERT_EQ(driver.load_modulus(modulus).cycles, 41) << modulus.hex();
      const Operands largest{modulus.minus(1), modulus.minus(1)};
      ASSERT_EQ(driver.multiply(largest).result.hex(), "1") << modulus.hex();
    }
  }
}

TEST(ModmulSetUp, TheSlowestNikhilamDivisionIsWithinTheCycleLimit) {
  const std::unique_ptr<Core> core = choe_shin_core();
  const auto set_up = Driver(*core).load_modulus(Integer::power_of_two(520) | Integer::power_of_two(0));
  EXPECT_EQ(set_up.iterations, 525);
  EXPECT_EQ(set_up.cycles, 3153);
}

// Nikhilam division by zero never ends.
TEST(ModmulCycleLimit, StopsACoreThatNeverAnswers) {
  const std::unique_ptr<Core> core = choe_shin_core();
  Driver driver(*core);
  EXPECT_THROW(driver.load_modulus({}), CycleLimitReached);

  const std::unique_ptr<Core> without_modulus = interleaved_core();
  EXPECT_THROW(Driver(*without_modulus).multiply({}), CycleLimitReached);
  EXPECT_THROW(Driver(*without_modulus).stream(std::vector<Operands>(3)), CycleLimitReached);
}

}  // namespace
}  // namespace mulbench::modmul
