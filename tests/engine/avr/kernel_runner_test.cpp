#include "engine/avr/kernel_runner.h"

#include <set>

#include <gmock/gmock.h>

#include "tests/engine/avr/programs.h"

namespace mulbench::avr {
namespace {

using testing::HasSubstr;

// The code starts with a[0] in r18, X at a and Z at the result.
KernelRunner runner_of(const std::string& code, std::string_view mcu = "atmega128", uint64_t seed = 1) {
  return {chip_named(mcu), assemble(mcu, "movw r26, r22 $ movw r30, r24 $ ld r18, X\n" + code + "\nret"), 0,
          seed};
}

std::string fault_in(const std::string& code) {
  return fault_of([&] { runner_of(code).run({1}, {2}, 1); });
}

TEST(AvrKernelRunner, ReturnsTheResultOnEveryChip) {
  for (const Chip& chip : chips()) {
    KernelRunner runner =
        runner_of("movw r26, r20 $ ld r19, X $ mul r18, r19 $ st Z+, r0 $ st Z, r1 $ clr r1", chip.name);
    EXPECT_EQ(runner.run({0xff}, {0xff}, 2).result, (Bytes{0x01, 0xfe}));
    const KernelCall call = runner.run({3}, {5}, 2);
    EXPECT_EQ(call.result, (Bytes{15, 0}));
    EXPECT_EQ(call.profile.mix.mul, 1);
    EXPECT_FALSE(runner.cycles_depend_on_input());
  }
}

TEST(AvrKernelRunner, RemembersThatCyclesDependedOnTheInput) {
  KernelRunner runner = runner_of("sbrc r18, 0 $ lpm");
  runner.run({0}, {}, 1);
  runner.run({2}, {}, 1);
  EXPECT_FALSE(runner.cycles_depend_on_input());
  runner.run({1}, {}, 1);
  runner.run({1}, {}, 1);
  EXPECT_TRUE(runner.cycles_depend_on_input());
}

TEST(AvrKernelRunner, PassesTheFirstOperandForAMissingSecond) {
  EXPECT_EQ(runner_of("movw r26, r20 $ ld r0, X $ st Z, r0").run({7}, {}, 1).result, Bytes{7});
}

TEST(AvrKernelRunner, PutsNoiseInEveryRegisterAndFlagThatTheCallerNeedNotSet) {
  for (const std::string source : {"r0", "r2", "r17", "r19", "r26", "r28", "r29"}) {
    const Image image =
        assemble("atmega128", "movw r30, r24 $ st Z+, " + source + " $ in r0, 0x3f $ st Z, r0 $ ret");
    KernelRunner runner(chip_named("atmega128"), image, 0, 1);
    Bytes ever(2, 0);
    Bytes always(2, 0xff);
    for (int call = 0; call < 64; ++call) {
      const Bytes result = runner.run({1}, {2}, 2).result;
      std::ranges::transform(ever, result, ever.begin(), std::bit_or<uint8_t>());
      std::ranges::transform(always, result, always.begin(), std::bit_and<uint8_t>());
    }
    EXPECT_EQ(ever, (Bytes{0xff, 0x7f})) << source;  // interrupts stay off
    EXPECT_EQ(always, (Bytes{0, 0})) << source;
  }
}

TEST(AvrKernelRunner, MovesTheOperandsAsItsSeedSays) {
  const auto addresses = [](uint64_t seed) {
    KernelRunner runner = runner_of("st Z+, r22 $ st Z, r23", "atmega128", seed);
    std::set<Bytes> seen;
    for (int call = 0; call < 20; ++call) {
      seen.insert(runner.run({1}, {2}, 2).result);
    }
    return seen;
  };
  EXPECT_GT(addresses(1).size(), 10U);
  EXPECT_EQ(addresses(1), addresses(1));
  EXPECT_NE(addresses(1), addresses(2));
}

TEST(AvrKernelRunner, FillsAnUnwrittenResultWithNoise) {
  KernelRunner runner = runner_of("");
  const Bytes first = runner.run({1}, {}, 8).result;
  EXPECT_NE(runner.run({1}, {}, 8).result, first);
}

TEST(AvrKernelRunner, DetectsAStrayWrite) {
  EXPECT_THAT(fault_in("std Z+1, r1"), HasSubstr("writes result[1], outside the result's 1 bytes"));
  EXPECT_THAT(fault_in("sts 0x800, r1"), HasSubstr("writes address 0x800, outside"));
  EXPECT_THAT(fault_in("sts 0x10f9, r1"), HasSubstr("below the stack pointer, where an interrupt would"));
}

TEST(AvrKernelRunner, DetectsAChangedOperand) {
  EXPECT_THAT(fault_in("st X, r18"), HasSubstr("writes a[0]"));
  EXPECT_THAT(fault_in("movw r26, r20 $ st X, r1"), HasSubstr("writes b[0]"));
}

TEST(AvrKernelRunner, AllowsWritesToTheStackAndTheKernelsVariables) {
  EXPECT_EQ(fault_in(".lcomm scratch, 2\npush r18 $ sts scratch + 1, r18 $ pop r18"), "no fault");
}

TEST(AvrKernelRunner, DetectsAStackThatReachesTheOperands) {
  KernelRunner runner = runner_of(".rept 100 $ push r0 $ .endr $ .rept 100 $ pop r0 $ .endr", "atmega328p");
  EXPECT_EQ(fault_of([&] { runner.run(Bytes(1000), {}, 1000); }),
            "the function's 102 bytes of stack ran into its operands");
}

TEST(AvrKernelRunner, RefusesOperandsLargerThanRam) {
  EXPECT_THAT(fault_of([] { runner_of("", "atmega328p").run(Bytes(512), Bytes(512), 1024); }),
              HasSubstr("do not fit the RAM of the atmega328p"));
}

}  // namespace
}  // namespace mulbench::avr
