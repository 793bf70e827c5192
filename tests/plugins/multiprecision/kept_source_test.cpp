// kernel.S, through the real toolchain.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/avr/kernel_runner.h"
#include "tests/plugins/multiprecision/points.h"
#include "tests/support/avr_toolchain.h"

namespace mulbench::multiprecision {
namespace {

using testing::HasSubstr;

void expect_same_when_assembled(const Point& point) {
  const test::TemporaryDirectory directory;
  const auto readings = readings_at(point, {.keep_directory = directory.path()});
  const avr::Chip& chip = avr::chip_named(plugin::name_at(point, "target"));
  const avr::Image image = avr::load_elf(test::build_avr_elf(directory, chip.name, directory / "kernel.S"));
  EXPECT_EQ(image.flash.at(0).bytes, generate_kernel(point, chip).program.machine_code());

  avr::KernelRunner runner(chip, image, image.address_of("mulbench_kernel"), 5);
  const bool square = plugin::name_at(point, "operation") == "square";
  for (const Operands& input : test_operands(static_cast<int>(plugin::integer_at(point, "bits") / 8), 5)) {
    const avr::KernelCall call = runner.run(input.a, square ? Bytes{} : input.b, 2 * input.a.size());
    EXPECT_EQ(call.result, expected_product(input.a, square ? input.a : input.b));
    EXPECT_EQ(call.profile.cycles, readings.at("cycles").value);
    EXPECT_EQ(call.profile.body_cycles, readings.at("body_cycles").value);
  }
}

TEST(KeptSource, GivesTheSameResultsAndCyclesForEveryStrategy) {
  for (const auto& [operation, strategy] : kernel_kinds()) {
    for (const int bits : {160, 544}) {
      SCOPED_TRACE(testing::Message() << operation << " " << strategy << " " << bits);
      expect_same_when_assembled(point_of(operation, strategy, bits));
    }
  }
}

TEST(KeptSource, GivesTheSameResultsAndCyclesOnEveryChip) {
  for (const avr::Chip& chip : avr::chips()) {
    SCOPED_TRACE(chip.name);
    expect_same_when_assembled(point_of("multiply", "tuned", 256, std::string(chip.name)));
  }
}

TEST(KeptSource, GivesTheSameResultsAndCyclesWithCallsAndLoops) {
  for (const int limit : {3072, 512}) {
    expect_same_when_assembled(overridden(point_of("multiply", "compact", 256), {{kFlashLimitAxis, limit}}));
  }
}

TEST(KeptSource, WorksInFirmwareWrittenInC) {
  test::TemporaryDirectory directory;
  readings_at(point_of("multiply", "tuned", 256), {.keep_directory = directory.path()});
  const auto firmware = directory.write("firmware.c", R"(
    #include <stdint.h>
    #include <string.h>
    void mulbench_kernel(uint8_t *result, const uint8_t *a, const uint8_t *b);
    /* The low half of a * b goes through the stack, and is multiplied by b again. */
    void twice(uint8_t *result, const uint8_t *a, const uint8_t *b) {
      uint8_t product[64];
      mulbench_kernel(product, a, b);
      mulbench_kernel(result, product, b);
    })");
  const avr::Image image = avr::load_elf(
      test::build_avr_elf(directory, "atmega328p", firmware, {"-Os", (directory / "kernel.S").string()}));
  avr::KernelRunner runner(avr::chip_named("atmega328p"), image, image.address_of("twice"), 1);
  for (const Operands& input : test_operands(32, 1)) {
    Bytes low_half = expected_product(input.a, input.b);
    low_half.resize(32);
    EXPECT_EQ(runner.run(input.a, input.b, 64).result, expected_product(low_half, input.b));
  }
}

TEST(KeptSource, ExplainsItself) {
  const test::TemporaryDirectory directory;
  readings_at(point_of("square", "lazy-doubling", 64), {.keep_directory = directory.path()});
  const std::string source = test::read_file(directory / "kernel.S");
  EXPECT_THAT(source,
              HasSubstr("void mulbench_kernel(uint8_t *result, const uint8_t *a, const uint8_t *b);"));
  EXPECT_THAT(source, HasSubstr("; a[3] * a[7]"));
  EXPECT_THAT(source, HasSubstr("; Double the finished block"));
}

}  // namespace
}  // namespace mulbench::multiprecision
