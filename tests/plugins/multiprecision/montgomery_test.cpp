// Montgomery's product on the AVR, and its oracle.
#include "engine/avr/checked_kernel.h"
#include "engine/hex.h"
#include "engine/json.h"
#include "engine/plugin/moduli.h"
#include "tests/plugins/multiprecision/points.h"
#include "tests/support/avr_toolchain.h"
#include "tests/support/expect_error.h"

namespace mulbench::multiprecision {
namespace {

Point montgomery_at(const std::string& strategy, int bits, const std::string& target = "atmega128",
                    const std::string& modulus = "random") {
  return overridden(point_of("montgomery", strategy, bits, target), {{"modulus", modulus}});
}

class EveryForm : public testing::TestWithParam<std::string> {};

TEST_P(EveryForm, IsRightAndInConstantTimeAtEverySize) {
  for (int bits = kBitStep; bits <= kMaxAvrBits; bits += bits < 448 ? kBitStep : 6 * kBitStep) {
    const Point point = montgomery_at(GetParam(), bits);
    const auto readings = readings_at(point, {.seed = bits, .inputs = 276});
    EXPECT_EQ(readings.at("secret_branches").value + readings.at("secret_addresses").value +
                  readings.at("input_dependent").value,
              0);
    const avr::Chip& chip = avr::chip_named("atmega128");
    EXPECT_EQ(readings.at("cycles").value, generate_kernel(point, chip).program.straight_line_cycles(chip))
        << bits;
  }
}

TEST_P(EveryForm, RunsOnEveryChipAndWithAnyOddModulus) {
  for (const avr::Chip& chip : avr::chips()) {
    for (const int bits : {256, 544}) {
      EXPECT_NO_THROW(readings_at(montgomery_at(GetParam(), bits, std::string(chip.name)), {.inputs = 148}))
          << chip.name;
    }
  }
  for (const char* modulus : {"0x1", "0x3", "0xffffffffffffffff", "0x8000000000000001"}) {
    EXPECT_NO_THROW(readings_at(montgomery_at(GetParam(), 64, "atmega128", modulus))) << modulus;
  }
}

TEST_P(EveryForm, ItsKeptSourceAssemblesToTheSameCodeAndMayWriteOverAnOperand) {
  test::TemporaryDirectory directory;
  const Point point = montgomery_at(GetParam(), 384, "atmega328p");
  readings_at(point, {.keep_directory = directory.path(), .inputs = 1});
  const avr::Chip& chip = avr::chip_named("atmega328p");
  EXPECT_EQ(
      avr::load_elf(test::build_avr_elf(directory, chip.name, directory / "kernel.S")).flash.at(0).bytes,
      generate_kernel(point, chip).program.machine_code());

  const auto firmware = directory.write("firmware.c", R"(#include <string.h>
    void mulbench_kernel(void *result, const void *a, const void *b, const void *modulus);
    void in_place(void *result, const void *a, const void *b, const void *modulus) {
      mulbench_kernel(result, memcpy(result, a, 48), b, modulus);
    })");
  const avr::Image image = avr::load_elf(
      test::build_avr_elf(directory, chip.name, firmware, {"-Os", (directory / "kernel.S").string()}));
  const Shape shape = shape_at(point);
  avr::CheckedKernel checked(chip, image, image.address_of("in_place"), avr::plain_signature(shape),
                             std::make_unique<plugin::Product>(shape), 1);
  EXPECT_NO_THROW(checked.check_more(100));
}

INSTANTIATE_TEST_SUITE_P(Montgomery, EveryForm, testing::Values("sos", "cios", "fips", "tuned"));

TEST(Montgomery, TunedCostsTwoAndAHalfProducts) {
  const double cycles = readings_at(montgomery_at("tuned", 256)).at("cycles").value;
  EXPECT_EQ(cycles, 11445);
  EXPECT_LT(cycles, 2.6 * readings_at(point_of("multiply", "tuned", 256)).at("cycles").value);
}

// The sum before the subtraction is (a b + m N) / R, which for one word can be worked out here.
TEST(Montgomery, TheMeasuredInputsReachBothSidesOfTheSubtraction) {
  const auto number = [](const Bytes& integer) { return std::stoull(hex_of_integer(integer), nullptr, 16); };
  for (const Bytes& modulus : {Bytes{}, Bytes{0xfb, 0xff, 0xff, 0x7f}}) {
    std::set<bool> sides;
    for (const Operands& input : measured_operands({Operation::Montgomery, 4}, 1, modulus)) {
      const uint64_t product = number(input.a) * number(input.b);
      const uint64_t multiple =
          static_cast<uint32_t>(product * Signature::inverse_of(input.modulus)) * number(input.modulus);
      sides.insert((product >> 32U) + (multiple >> 32U) + (static_cast<uint32_t>(product) != 0 ? 1 : 0) >=
                   number(input.modulus));
    }
    EXPECT_EQ(sides.size(), 2U);
  }
}

TEST(Montgomery, TheOracleRefusesAResultThatIsNotReduced) {
  plugin::Product oracle({Operation::Montgomery, 4});
  const Operands operands{{5, 0, 0, 0}, {7, 0, 0, 0}, {11, 0, 0, 0}};  // 2^32 is 4 modulo 11, and 35 / 4 is 6
  EXPECT_EQ(oracle.expected(operands), (Bytes{6, 0, 0, 0}));
  EXPECT_TRUE(oracle.accepts(operands, {6, 0, 0, 0}));
  EXPECT_FALSE(oracle.accepts(operands, {17, 0, 0, 0}));
}

TEST(Montgomery, BadOperandsAreRefusedWithTheReason) {
  MultiprecisionStudy study;
  for (const char* target : {"atmega128", "cpu"}) {
    const Point point{{"target", target}, {"operation", "montgomery"}, {"strategy", "cios"}};
    const auto eval = [&](const char* a, const char* modulus) {
      return study.eval(point, {{"a", a}, {"b", "7"}, {"modulus", modulus}})["result"];
    };
    EXPECT_EQ(eval("5", "b"), "6");
    EXPECT_EQ(eval("26", "p25519"), "7");  // 2^256 is 38 modulo 2^255 - 19
    EXPECT_ERROR(std::invalid_argument, eval("5", "c"), "the modulus is even");
    EXPECT_ERROR(std::invalid_argument, eval("5", "0"), "the modulus is even");
    EXPECT_ERROR(std::invalid_argument, eval("b", "b"), "a is not below the modulus");
    EXPECT_ERROR(std::invalid_argument, eval("100000000000", "b"), "a is not below the modulus");
    EXPECT_ERROR(std::invalid_argument, eval("1", "5"), "b is not below the modulus");
  }
  EXPECT_ERROR(plugin::Skip, readings_at(montgomery_at("sos", 64, "atmega128", "0x10")), "is even");
  EXPECT_ERROR(plugin::Skip, readings_at(montgomery_at("sos", 64, "atmega128", "p521")), "use bits=544");
}

TEST(Montgomery, EveryNamedModulusIsAPrimeOfItsLength) {
  for (const plugin::NamedPrime& named : plugin::named_primes()) {
    const openssl::BigNumber prime = openssl::big_number(plugin::modulus_named(named.name));
    EXPECT_EQ(BN_num_bits(prime.get()), named.bits);
    EXPECT_EQ(BN_check_prime(prime.get(), nullptr, nullptr), 1) << named.name;
  }
}

}  // namespace
}  // namespace mulbench::multiprecision
