#include <cstring>

#include <gmock/gmock.h>

#include "tests/support/cuda_stand_in/ptx/launch.h"

namespace mulbench::ptx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::array<uint32_t, 4>;

// Runs `body` in one block, with the thread's index in %t. Gives %r0 to %r3 of thread 0.
Words registers_after(const std::string& body, uint32_t threads = 1,
                      ThreadOrder order = ThreadOrder::Forward) {
  const std::string module = R"(
    .entry test(.param .u64 out) {
      .reg .b32 %r<4>, %t; .reg .b64 %out; .reg .pred %first; .shared .align 4 .b8 words[8];
      mov.u32 %t, %tid.x; setp.eq.u32 %first, %t, 0;
      )" + body + R"(
      ld.param.u64 %out, [out];
      @%first st.global.v4.u32 [%out], {%r0, %r1, %r2, %r3};
    })";
  GlobalMemory memory;
  Words words{};
  uint64_t address = memory.allocate(sizeof words);
  void* const argument = &address;
  run(decode_kernel(module, "test").value(),
      {.block_size = threads, .arguments = &argument, .order = order, .instruction_limit = 1000}, memory);
  std::memcpy(words.data(), memory.at(address, sizeof words), sizeof words);
  return words;
}

std::string fault_in(const std::string& body, uint32_t threads = 1) {
  try {
    registers_after(body, threads);
  } catch (const Fault& fault) {
    return fault.what();
  }
  return "no fault";
}

TEST(PtxInterpreter, OnlyCcChangesTheCarry) {
  EXPECT_THAT(registers_after("add.cc.u32 %r0, -1, 2; addc.u32 %r1, 0, 0;"
                              "addc.cc.u32 %r2, 5, 0; addc.u32 %r3, 0, 0;"),
              ElementsAre(1, 1, 6, 0));
}

TEST(PtxInterpreter, BorrowPassesThroughAFullWord) {
  EXPECT_THAT(registers_after("sub.cc.u32 %r0, 0, 1; subc.cc.u32 %r1, 0, -1;"
                              "subc.cc.u32 %r2, 7, 2; subc.u32 %r3, 0, 0;"),
              ElementsAre(~0U, 0, 4, 0));
}

TEST(PtxInterpreter, MultiplyAddCarriesFromTheAdditionAlone) {
  EXPECT_THAT(registers_after("mad.lo.cc.u32 %r0, -1, -1, -1; madc.hi.cc.u32 %r1, -1, -1, 0;"
                              "addc.u32 %r2, 0, 0; mul.hi.s32 %r3, -2, 3;"),
              ElementsAre(0, ~0U, 0, ~0U));
}

TEST(PtxInterpreter, ShiftsClampAndFunnel) {
  EXPECT_THAT(registers_after("shl.b32 %r0, 1, 32; shr.s32 %r1, -8, 40;"
                              "shf.l.wrap.b32 %r2, 0x80000000, 1, 33; shf.r.clamp.b32 %r3, 1, 2, 33;"),
              ElementsAre(0, ~0U, 3, 2));
}

TEST(PtxInterpreter, MovesBitFieldsAndBytes) {
  EXPECT_THAT(registers_after("bfe.s32 %r0, 0xa0, 4, 4; bfi.b32 %r1, 0x15, 0xffff, 4, 4;"
                              "prmt.b32 %r2, 0x03020180, 0x07060504, 0x8071; cvt.s32.s8 %r3, 0x1fe;"),
              ElementsAre(0xfffffffa, 0xff5f, 0xff800701, 0xfffffffe));
}

TEST(PtxInterpreter, AMissingBarrierShowsInOneOrder) {
  const std::string write = "@!%first st.shared.u32 [words], 7;";
  const std::string read = "ld.shared.u32 %r0, [words];";
  EXPECT_EQ(registers_after(write + "bar.sync 0;" + read, 2, ThreadOrder::Forward)[0], 7U);
  EXPECT_EQ(registers_after(write + "bar.sync 0;" + read, 2, ThreadOrder::Reverse)[0], 7U);
  EXPECT_EQ(registers_after(write + read, 2, ThreadOrder::Reverse)[0], 7U);
  EXPECT_NE(registers_after(write + read, 2, ThreadOrder::Forward)[0], 7U);
}

TEST(PtxInterpreter, ShufflesWithinSegmentsAndVotes) {
  for (const ThreadOrder order : {ThreadOrder::Forward, ThreadOrder::Reverse}) {
    EXPECT_THAT(
        registers_after(".reg .pred %odd; shfl.sync.idx.b32 %r0, %t, 7, 0x1c1f, -1; shfl.sync.idx.b32 "
                        "%r1|%odd, %t, 7, 31, -1;"
                        "shfl.sync.idx.b32 %r2, %r0, 9, 31, -1; and.b32 %r3, %t, 1; setp.ne.u32 %odd, %r3, 0;"
                        "vote.sync.ballot.b32 %r3, %odd, -1;",
                        32, order),
        ElementsAre(3, 7, 11, 0xaaaaaaaa));
  }
  EXPECT_THAT(fault_in("shfl.sync.idx.b32 %r0, %t, 0, 31, -1;", 31), HasSubstr("does not match the lanes"));
}

TEST(PtxInterpreter, WhatNobodyWroteIsNotZero) {
  EXPECT_THAT(registers_after("ld.shared.u32 %r0, [words];"), testing::Each(testing::Ne(0U)));
}

TEST(PtxInterpreter, RefusesWhatACardWouldGetWrong) {
  EXPECT_THAT(fault_in("@%first bar.sync 0; bar.sync 0;", 2), HasSubstr("different barriers"));
  EXPECT_THAT(fault_in("addc.u32 %r0, 0, 0;"), HasSubstr("undefined"));
  EXPECT_THAT(fault_in("add.cc.u32 %r0, 0, 0; subc.u32 %r0, 0, 0;"), HasSubstr("mixed"));
  EXPECT_THAT(fault_in("ld.shared.u32 %r0, [words+8];"), HasSubstr("out of bounds"));
  EXPECT_THAT(fault_in("ld.shared.u32 %r0, [words+-4];"), HasSubstr("out of bounds"));
  EXPECT_THAT(fault_in("ld.u32 %r0, [words];"), HasSubstr("out of bounds"));
  EXPECT_THAT(fault_in("ld.shared.u32 %r0, [words+2];"), HasSubstr("misaligned"));
  EXPECT_THAT(fault_in("again: bra again;"), HasSubstr("still running"));
  EXPECT_THAT(fault_in("add.sat.s32 %r0, 0, 0;"), HasSubstr("unknown instruction add.sat.s32"));
  EXPECT_THAT(fault_in("add.s32 %r4, 0, 0;"), HasSubstr("unknown name %r4"));
}

}  // namespace
}  // namespace mulbench::ptx
