// Faults that a few inputs miss.
#include "engine/avr/fault.h"
#include "tests/plugins/own_code/kernels.h"

namespace mulbench::multiprecision {
namespace {

using testing::HasSubstr;

TEST_F(OwnKernel, ThousandsOfInputsAreCheckedAndFewAreMeasured) {
  EXPECT_GE(measure(point(160))["checked_inputs"], 2048);
  EXPECT_EQ(study_.open(point(160), {})->input_count(), 20);
  inputs_ = 5001;
  EXPECT_EQ(measure(point(64))["checked_inputs"], 5001);
  EXPECT_EQ(measure(point(64), code("mine.S", example_))["checked_inputs"], 5001);
}

TEST_F(OwnKernel, ARareWrongResultIsFoundAndShrunk) {
  const UserCode rare = code("rare.c", product_then("if (a[3] == 0x5a && (a[9] & 0xf0) == 0xc0) r[1] ^= 1;"));
  EXPECT_THAT(
      [&] { measure(point(160, "multiply"), rare); },
      testing::ThrowsMessage<plugin::WrongResult>(testing::ContainsRegex("for a=c.00000000005a000000 b=0:")));
  inputs_ = 1;
  EXPECT_EQ(measure(point(160, "multiply"), rare)["checked_inputs"], 20);
}

TEST_F(OwnKernel, TheSearchReachesWhatNoPatternHolds) {
  const UserCode rare =
      code("rare.c", product_then("if (a[2] == 0x3b) if (a[5] == 0x69) if (b[1] == 0xd4) r[1] ^= 1;"));
  EXPECT_ERROR(plugin::WrongResult, measure(point(64, "multiply"), rare), "a=6900003b0000 b=d400");
}

TEST_F(OwnKernel, WhatWasNeverExercisedIsNamed) {
  std::string source = example_;
  source.insert(source.find("    ret"), "    clc\n    adc r0, r1\n");
  measure(point(64), code("idle.S", source));
  EXPECT_THAT(remarks_.evidence["never_exercised"], HasSubstr("a carry into 'adc r0, r1' at idle.S:"));
}

TEST_F(OwnKernel, AnUndefinedRegisterOrFlagIsNamed) {
  const std::string source = kept(point(64));
  const auto with = [&](const std::string& lines) {
    std::string changed = source;
    changed.insert(changed.find("mulbench_kernel:\n") + 17, lines);
    return code("careless.S", changed);
  };
  EXPECT_ERROR(plugin::WrongResult, measure(point(64), with("sbrc r19, 0\n ret\n")), "It uses r19");
  EXPECT_ERROR(plugin::WrongResult, measure(point(64), with("brcc 1f\n ret\n1:\n")),
               "It uses the carry flag");
}

TEST_F(OwnKernel, AStorePastTheResultFailsAndIsNotSkipped) {
  const UserCode overrun =
      code("overrun.c", product_then("for (uint8_t i = 0; i < 8; ++i) r[2 * n + i] = 0;"));
  EXPECT_ERROR(avr::Fault, measure(point(160), overrun), "writes result[40]");
  EXPECT_ERROR(avr::Fault, measure(point(160), overrun), "overrun.c:9");
}

TEST_F(OwnKernel, AStoreBelowTheStackPointerSaysSo) {
  EXPECT_ERROR(
      avr::Fault,
      measure(point(32),
              code("low.S", ".global f\nf: in r30, 0x3d\n in r31, 0x3e\n sbiw r30, 9\n st Z, r1\n ret\n")),
      "9 bytes below the stack pointer, where an interrupt would overwrite it");
}

TEST_F(OwnKernel, CodeThatReadsATimerFails) {
  EXPECT_ERROR(avr::Fault,
               measure(point(32), code("timer.c", product_then("r[0] += TCNT0;", "#include <avr/io.h>"))),
               "not simulated");
}

}  // namespace
}  // namespace mulbench::multiprecision
