// Lockstep passes inputs that simavr never sees, so the two must agree.
#include "engine/avr/lockstep.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/engine/avr/programs.h"

namespace mulbench::avr {
namespace {

// The code finds a[0..3] in r20 to r23 and a[4] in the flags. Its result is r0, r1, r18 to r25 and the flags.
std::string framed(const std::string& code) {
  std::string text =
      "push r24 $ push r25 $ movw r26, r22 $ ld r20, X+ $ ld r21, X+ $ ld r22, X+ $ ld r23, X+\n"
      "movw r24, r22 $ ld r0, X $ out 0x3f, r0 $ cli\n" +
      code + "\npop r31 $ pop r30\n";
  for (const int reg : {0, 1, 18, 19, 20, 21, 22, 23, 24, 25}) {
    text += fmt::format("st Z+, r{}\n", reg);
  }
  return text + "in r0, 0x3f $ st Z, r0 $ clr r1 $ ret";
}

// Returns how many lanes of four batches Lockstep vouched for.
int agreeing_lanes(const std::string& code, std::string_view mcu = "atmega128") {
  KernelRunner runner(chip_named(mcu), assemble(mcu, framed(code)), 0, 1);
  Lockstep lockstep(runner);
  plugin::Random random(1);
  int settled = 0;
  for (int batch = 0; batch < 4; ++batch) {
    std::vector<Operands> inputs(kLanes);
    std::ranges::generate(inputs, [&] { return Operands{plugin::carry_heavy_integer(5, random)}; });
    Scene scene = runner.lay_out(inputs.front(), 11);
    const Lanes returned = lockstep.run(scene, inputs, 10'000, nullptr);
    for (size_t lane = 0; lane < kLanes; ++lane, ++scene.noise) {
      if (returned[lane] != 0) {
        EXPECT_EQ(lockstep.read(lane, scene.result), runner.run(scene, inputs[lane]).result)
            << code << " for " << inputs[lane].to_string();
        ++settled;
      }
    }
  }
  return settled;
}

constexpr int kAllLanes = 4 * kLanes;

TEST(AvrLockstep, ComputesEveryResultAndFlagAsSimavrDoes) {
  for (const std::string op : {"add", "adc", "sub", "sbc", "and", "or", "eor", "cp", "cpc", "mov", "mul",
                               "muls", "mulsu", "fmul", "fmuls", "fmulsu"}) {
    EXPECT_EQ(agreeing_lanes(op + " r20, r21"), kAllLanes) << op;
    EXPECT_EQ(agreeing_lanes(op + " r22, r22"), kAllLanes) << op;
  }
  for (const std::string op : {"subi", "sbci", "andi", "ori", "cpi", "ldi"}) {
    EXPECT_EQ(agreeing_lanes(op + " r20, 0x81"), kAllLanes) << op;
  }
  for (const std::string op : {"com", "neg", "swap", "inc", "dec", "asr", "lsr", "ror"}) {
    EXPECT_EQ(agreeing_lanes(op + " r21"), kAllLanes) << op;
  }
  for (const char* code :
       {"adiw r24, 33", "sbiw r24, 2", "bst r20, 3 $ bld r21, 6", "sec $ clz $ set $ clh"}) {
    EXPECT_EQ(agreeing_lanes(code), kAllLanes) << code;
  }
}

TEST(AvrLockstep, FollowsLanesThatPartWays) {
  constexpr const char* kJump =
      "andi r20, 1 $ ldi r30, pm_lo8(1f) $ ldi r31, pm_hi8(1f) $ add r30, r20 $ ijmp $ 1: inc r21 $ inc r22";
  for (const char* code :
       {"brcs 1f $ inc r20 $ 1:", "cpse r20, r21 $ lds r22, 0x60",
        "sbrc r20, 7 $ com r21 $ sbrs r21, 0 $ neg r22", "1: add r21, r22 $ lsr r20 $ brne 1b",
        "sbrc r20, 0 $ rcall 1f $ rjmp 2f $ 1: inc r23 $ ret $ 2:", kJump}) {
    for (const char* mcu : {"atmega128", "atmega2560"}) {
      EXPECT_EQ(agreeing_lanes(code, mcu), kAllLanes) << code;
    }
  }
}

TEST(AvrLockstep, GivesEachLaneItsOwnAddresses) {
  for (const char* code : {"mov r30, r20 $ andi r30, 15 $ clr r31 $ lpm r21, Z+ $ lpm",
                           ".lcomm t, 8\nldi r30, lo8(t) $ ldi r31, hi8(t) $ .rept 4 $ st Z+, r22 $ .endr $ "
                           "andi r20, 3 $ sub r30, r20\n"
                           "st -Z, r21 $ lds r18, t $ lds r19, t + 2"}) {
    EXPECT_EQ(agreeing_lanes(code), kAllLanes) << code;
  }
}

TEST(AvrLockstep, LeavesLanesThatMisbehaveToSimavr) {
  for (const std::string fault : {"inc r2", "st X, r1", "sts 0x800, r1", "rjmp .-2", "push r0", "sleep"}) {
    EXPECT_EQ(agreeing_lanes(fault), 0) << fault;
    EXPECT_LT(agreeing_lanes("sbrc r20, 0\n" + fault), kAllLanes) << fault;
  }
}

}  // namespace
}  // namespace mulbench::avr
