// The methods on the simulated ATmega128.
#include "engine/avr/fault.h"
#include "engine/avr/firmware/multiplier.h"
#include "plugins/modexp/avr/avr_target.h"
#include "plugins/modexp/avr/job.h"
#include "plugins/modexp/counting.h"
#include "plugins/modexp/inputs.h"
#include "plugins/modexp/oracle.h"
#include "tests/plugins/modexp/problems.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::modexp {
namespace {

Settings on_avr(const std::string& strategy, size_t bits = 128, size_t exponent_bits = 4) {
  return {strategy, true, bits, exponent_bits, 8};
}

TEST(ModexpAvr, AgreesWithOpensslOnEdgeHeavyInputs) {
  for (const PaperMethod& method : paper_methods()) {
    Settings settings = on_avr(method.name);
    std::mt19937_64 random(1);
    for (size_t round = 0; round < 200; ++round) {
      settings.horner = round >= 100;
      const Bytes exponent{static_cast<uint8_t>(round % 16)};
      const Problem problem = edge_problem(settings.layout(), 1 + round % 7, exponent, random);
      ASSERT_EQ(solve_on_avr(settings, problem), expected_answer(problem))
          << method.name << ", round " << round;
    }
  }
}

TEST(ModexpAvr, TunedAgreesWithOpensslAtEveryLengthOfWindowAndWithEveryMultiplier) {
  Settings settings = on_avr("tuned");
  std::mt19937_64 random(1);
  const auto check = [&](size_t bytes, size_t rounds) {
    for (size_t round = 0; round < rounds; ++round) {
      Bytes exponent(round % 13 == 12 ? 35 : round % 7);
      std::ranges::generate(exponent, [&] { return static_cast<uint8_t>(random() & 0xb7U); });
      const Problem problem =
          edge_problem({round % 9 == 8 ? Form::Normalised : Form::Odd, 8}, bytes, exponent, random);
      ASSERT_EQ(solve_on_avr(settings, problem), expected_answer(problem))
          << settings.multiplier << ", " << bytes << " bytes, round " << round;
    }
  };
  for (const size_t bytes : {1, 7, 8, 16, 20, 32, 40}) {
    check(bytes, 40);
  }
  check(128, 2);
  for (const Choice& multiplier : avr::multiplier_axis({}).choices) {
    settings.multiplier = multiplier.name;
    check(24, 3);
  }
  settings.multiplier = "hybrid";  // its shortest products do not fit, and are left to tuned
  check(64, 3);
  settings.multiplier = "comba";
  EXPECT_ERROR(plugin::Skip, solve_on_avr(settings, {{2}, {3}, Bytes(128, 1)}), "bytes over the flash");
  EXPECT_ERROR(plugin::Skip, solve_on_avr(settings, {{2}, {3}, Bytes(129, 1)}), "stop at 1024 bits");
}

// Two of these make an RSA-1024 signature, for which OsEID publishes 47.3 million cycles.
TEST(ModexpAvr, TunedRaisesToA512BitPowerIn22MillionCycles) {
  Settings settings = on_avr("tuned", 512);
  settings.exponent_bits = 512;
  const Problem problem = measured_problems(settings, 1, 1).front();
  const AvrOutcome outcome = run_job(tuned_job(settings, problem), 1);
  EXPECT_EQ(outcome.answer, expected_answer(problem));
  EXPECT_LE(outcome.profile.cycles, 22'000'000);
}

// The counts come from the host's build of the same source.
TEST(ModexpAvr, ExecutesTheMultiplicationsThatAreCountedInTheScratchThatIsReserved) {
  for (const PaperMethod& method : paper_methods()) {
    for (const size_t bits : {128, 256, 512}) {
      SCOPED_TRACE(testing::Message() << method.name << ", " << bits << " bits");
      const Settings settings = on_avr(method.name, bits);
      const Problem problem = measured_problems(settings, 1, 1).front();
      const AvrOutcome outcome = run_job(method_job(settings, problem), 1);
      const Counts counts = count(settings, problem);
      EXPECT_EQ(outcome.answer, expected_answer(problem));
      EXPECT_EQ(outcome.profile.mix.mul, counts.products.multiplications + counts.setup.multiplications);
      EXPECT_EQ(outcome.scratch_bytes, counts.scratch_digits);
    }
  }
}

TEST(ModexpAvr, APointHasItsMetricsAndKeepsItsFirmware) {
  const test::TemporaryDirectory directory;
  const auto point = open_avr(on_avr("montgomery"), {1, directory / ""});
  std::map<std::string, Reading> readings;
  for (const Reading& reading : point->sample(0)) {
    readings[reading.metric] = reading;
  }
  const avr::Image kept = avr::load_elf(directory / "firmware.elf");
  EXPECT_EQ(readings.at("flash").value, kept.flash.at(0).bytes.size());
  EXPECT_GT(readings.at("cycles").value, 2 * readings.at("multiplications").value);
  EXPECT_GT(readings.at("stack").value, 2);
  EXPECT_EQ(readings.at("scratch").value, 18);
  EXPECT_EQ(readings.at("time").origin, Origin::Modelled);
}

TEST(ModexpAvr, WritingPastTheScratchIsAFault) {
  const Settings settings = on_avr("dr-cm");
  AvrJob job = method_job(settings, measured_problems(settings, 1, 1).front());
  job.scratch_bytes -= 2;
  EXPECT_ERROR(avr::Fault, run_job(job, 1), "outside its result, base and scratch");
}

TEST(ModexpAvr, WhatCannotRunIsSkippedWithTheRemedy) {
  EXPECT_ERROR(plugin::Skip, open_avr(on_avr("barrett", 4096, 4096), {}), "use fewer bits");
  EXPECT_ERROR(plugin::Skip, open_avr(on_avr("openssl"), {}), "use target=cpu");
}

}  // namespace

}  // namespace mulbench::modexp
