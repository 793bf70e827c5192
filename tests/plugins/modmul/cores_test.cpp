// The cores at their ports, against OpenSSL.
#include <algorithm>
#include <fstream>

#include <gtest/gtest.h>

#include "engine/hex.h"
#include "engine/json.h"
#include "engine/plugin/openssl.h"
#include "plugins/modmul/inputs.h"
#include "plugins/modmul/moduli.h"
#include "plugins/modmul/oracle.h"
#include "plugins/modmul/rtl/driver.h"
#include "plugins/modmul/rtl/handshakes.h"
#include "tests/plugins/modmul/points.h"

namespace mulbench::modmul {
namespace {

struct Subject {
  const char* name;
  const char* strategy;
  int word_bits = 0;
  Point changes = {};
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

  [[nodiscard]] bool takes(int bits) const { return variant_.objection_to(Integer::all_ones(bits)).empty(); }

  Integer random_modulus() {
    int bits = 0;
    do {
      bits = kLeastBits + static_cast<int>(random_() % (kMaxBits - kLeastBits + 1));
    } while (!takes(bits));
    return random_modulus(bits);
  }

  static void check_stream(Driver& driver, const Integer& modulus, const std::vector<Operands>& all) {
    driver.load_modulus(modulus);
    const Stream stream = driver.stream(all);
    for (size_t pair = 0; pair < all.size(); ++pair) {
      ASSERT_TRUE(stream.results[pair] == expected_product(all[pair], modulus))
          << all[pair].a.hex() << " * " << all[pair].b.hex() << " mod " << modulus.hex();
    }
  }

  Variant variant_{
      overridden(point_of(GetParam().strategy, "p256", GetParam().word_bits), GetParam().changes)};
  std::unique_ptr<Core> core_ = variant_.make_core();
  Driver driver_{*core_};
  std::mt19937_64 random_{4};
};

TEST_P(ModmulCore, IsRightOnEveryNamedModulus) {
  for (const NamedModulus& named : plugin::named_primes()) {
    if (const Integer modulus = modulus_from(named.name); takes(named.bits)) {
      check_stream(driver_, modulus, test_operands(modulus, 1));
    }
  }
}

TEST_P(ModmulCore, IsRightOnTheSmallestTheLargestAndRandomModuli) {
  for (const int bits : kModulusBits) {
    if (!takes(bits)) {
      continue;
    }
    const Integer smallest = Integer::power_of_two(bits - 1);
    for (const Integer& modulus :
         {fitted(smallest), smallest | Integer::power_of_two(0), Integer::all_ones(bits),
          fitted(Integer::all_ones(bits).minus(1)), random_modulus(bits), random_modulus(bits)}) {
      check_stream(driver_, modulus, test_operands(modulus, random_()));
    }
  }
}

TEST_P(ModmulCore, IsRightOnEdgeModuliOfEveryLength) {
  for (int bits = kLeastBits; bits <= kMaxBits; bits += variant_.is_built_on_demand() ? 5 : 1) {
    for (const Integer& modulus : {fitted(Integer::power_of_two(bits - 1)), Integer::all_ones(bits)}) {
      if (takes(bits)) {
        check_stream(driver_, modulus,
                     {{modulus.minus(1), modulus.minus(1)},
                      random_operands(modulus, random_),
                      random_operands(modulus, random_)});
      }
    }
  }
}

TEST_P(ModmulCore, AgreesWithBoringSsl) {
  const char* root = std::getenv("MULBENCH_VECTORS");
  if (root == nullptr) {
    GTEST_SKIP() << "MULBENCH_VECTORS names no folder of vectors";
  }
  std::ifstream lines(std::string(root) + "/boringssl/modmul.jsonl");
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    const Json vector = Json::parse(line);
    const std::string digits = vector["modulus"];
    if (hex_bit_length(digits) < kLeastBits || hex_bit_length(digits) > kMaxBits ||
        !variant_.objection_to(Integer::from_hex(digits)).empty()) {
      continue;
    }
    const Integer modulus = Integer::from_hex(digits);
    const auto reduced = [&](const char* field) {
      const openssl::BigNumber number =
          openssl::big_number(integer_from_hex(vector[field].get<std::string>()));
      openssl::require(BN_nnmod(number.get(), number.get(), openssl::big_number(modulus.bytes()).get(),
                                openssl::big_context().get()) == 1);
      return Integer::from_bytes(openssl::bytes_of(*number));
    };
    driver_.load_modulus(modulus);
    ASSERT_EQ(driver_.multiply({reduced("a"), reduced("b")}).result.hex(),
              vector["result"].get<std::string>())
        << line;
    ++count;
  }
  RecordProperty("vectors", count);
  EXPECT_GT(count, 0);
}

TEST_P(ModmulCore, SkipsItsSetUpWhileTheModulusStaysTheSame) {
  const Integer modulus = modulus_from("brainpoolP256r1");
  const int first = driver_.load_modulus(modulus).cycles;
  EXPECT_EQ(driver_.load_modulus(modulus).cycles, 0);
  check_stream(driver_, modulus, test_operands(modulus, 1));
  driver_.load_modulus(modulus_from("p256"));
  EXPECT_EQ(driver_.load_modulus(modulus).cycles, first);
}

TEST_P(ModmulCore, KeepsToTheHandshakeUnderBackPressureAndChangesOfModulus) {
  const Pressure pressure = check_handshakes(*core_, [this] { return random_modulus(); }, 300, random_);
  EXPECT_GT(pressure.changes_in_flight, 10);
  EXPECT_GT(pressure.held_behind_another, 100);
}

TEST_P(ModmulCore, ForgetsEverythingAtAResetInAnyCycle) {
  for (const char* name : {"p192", takes(384) ? "p384" : "p256"}) {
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

Subject tuned_with(const char* name, const char* kind, int multiplier_bits, int max_bits) {
  return {name,
          "tuned",
          0,
          {{"multiplier_kind", kind}, {"multiplier_bits", multiplier_bits}, {"max_bits", max_bits}}};
}

// Each is built on demand, which takes some seconds the first time.
INSTANTIATE_TEST_SUITE_P(OnDemand, ModmulCore,
                         testing::Values(tuned_with("Booth100Of384", "booth", 100, 384)),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(DISABLED_OnDemand, ModmulCore,
                         testing::Values(tuned_with("Booth", "booth", 264, 521),
                                         tuned_with("Karatsuba", "karatsuba", 264, 521),
                                         tuned_with("Karatsuba33", "karatsuba", 33, 448),
                                         tuned_with("Tiled51Of256", "tiled", 51, 256),
                                         tuned_with("Tiled8", "tiled", 8, 521)),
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
