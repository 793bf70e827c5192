#include "engine/avr/fault.h"
#include "engine/plugin/code_build.h"
#include "tests/plugins/own_code/kernels.h"

namespace mulbench::multiprecision {
namespace {

using testing::HasSubstr;

TEST_F(OwnKernel, OneOfOursGivenBackHasTheSameFigures) {
  for (const auto& [operation, target] :
       {std::pair{"square", "atmega128"}, {"multiply", "atmega2560"}, {"square", "atxmega256a3bu"}}) {
    const Point at = point(320, operation, target);  // large enough for a stack frame
    const std::string source = kept(at);
    inputs_ = 200;
    EXPECT_EQ(measure(at, code("same.S", source)), measure(at)) << target;
    EXPECT_EQ(measure(at, linked("same.S", source, target)), measure(at)) << target;
  }
}

TEST_F(OwnKernel, CLearnsItsSizeAndMayMultiplyOrSquare) {
  const UserCode rows = code("rows.c", kRowsInC);
  EXPECT_GE(measure(point(64, "multiply"), rows)["mul"], 8 * 8);
  EXPECT_EQ(measure(point(96), rows)["input_dependent"], 1);
  EXPECT_EQ(measure(point(96), code("mine.S", example_))["mul"], 12 * 13 / 2);
  EXPECT_THAT(study_.open(point(96), {.code = rows})->environment()["kernel_compiler"], HasSubstr("-Os"));
}

TEST_F(OwnKernel, AWrongResultNamesTheInputAndTheByte) {
  std::string source = example_;
  source.replace(source.find("st X, LOW"), 9, "st X, ZERO");
  EXPECT_ERROR(plugin::WrongResult, measure(point(32), code("top.S", source)),
               "byte 7 of the result differs from OpenSSL's for a=ff000000: it is 0x00 and should be 0xfe");
}

TEST_F(OwnKernel, MisbehaviourIsAFault) {
  for (const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
           {"movw r30, r24\n std Z+8, r1\n ret",
            "at address 0x2 writes result[8], outside the result's 8 bytes"},
           {"movw r30, r24\n st -Z, r1\n ret", "writes result[-1]"},
           {"movw r30, r22\n ldd r0, Z+3\n std Z+3, r0\n ret", "writes a[3]"},
           {"ldi r26, 0x40\n ldi r27, 0\n st X, r1\n ret", "writes address 0x40"},
           {"sts 0x1000, r1\n ret", "writes address 0x1000"},
           {"sts 0x4000, r1\n ret", "outside RAM"},
           {"inc r17\n ret", "callee-saved register r17"},
           {"inc r1\n ret", "r1 not zero"},
           {"rcall f", "overflows the stack"},
           {"nop", "execution left the program"},
           {"rjmp f", "did not return within"}}) {
    EXPECT_ERROR(avr::Fault, measure(point(32), code("bad.S", ".global f\nf: " + body + "\n")), message);
  }
}

TEST_F(OwnKernel, OnlyAKernelThatIsRightElsewhereIsSkipped) {
  const std::string source = kept(point(96));
  EXPECT_ERROR(plugin::Skip, measure(point(64), code("fixed.S", source)), "fixed.S is for 96 bits");
  EXPECT_ERROR(plugin::Skip, measure(point(96, "multiply"), code("fixed.S", source)), "only squares");
  EXPECT_ERROR(plugin::Skip, measure(point(544), code("mine.S", example_)), "ldd reaches only 64 bytes");
  EXPECT_ERROR(plugin::Skip,
               measure(point(64, "square", "atmega2560"), linked("rows.c", kRowsInC, "atmega128")),
               "use target=atmega128");

  std::string broken = source;
  broken.replace(broken.find("    mul "), 8, "    eor ");
  EXPECT_THROW(measure(point(128), code("broken.S", broken)), plugin::WrongResult);
  EXPECT_THROW(measure(point(128), code("idle.S", ".global f\nf: ret\n")), plugin::WrongResult);
}

TEST_F(OwnKernel, InspectionFindsWhatTheCodeIsMadeFor) {
  const auto made_for = [&](const UserCode& own) {
    return study_.inspect_code({{"target", "atmega128"}, {"operation", "square"}}, own);
  };
  EXPECT_EQ(made_for(code("mine.S", example_)), Condition{});
  EXPECT_EQ(made_for(code("rows.c", kRowsInC)), (Condition{{"operation", {"multiply"}}}));
  EXPECT_EQ(made_for(linked("fixed.S", kept(point(192)), "atmega328p")),
            (Condition{{"target", {"atmega328p"}}, {"bits", {192}}}));
  std::string careless = kept(point(128));
  careless.insert(careless.find("    ret"), "    inc r1\n");
  EXPECT_EQ(made_for(code("careless.S", careless)), (Condition{{"bits", {128}}}));
  EXPECT_EQ(made_for(code("picky.S", "#if MULBENCH_BITS != 96\n#error 96\n#endif\n" + example_)),
            (Condition{{"bits", {96}}}));
  // It does not assemble at the largest size, which nobody asked for.
  EXPECT_EQ(made_for(code("narrow.S", example_ + "\nldi r22, 2 * MULBENCH_BYTES\n")), Condition{});
  EXPECT_ERROR(std::runtime_error,
               made_for(code("odd.S", "#undef MULBENCH_BYTES\n#define MULBENCH_BYTES 17\n" + example_)),
               "odd.S is for 136 bits");
}

TEST_F(OwnKernel, WhatDoesNotBuildIsReportedUnderItsOwnName) {
  EXPECT_ERROR(BuildFailure, measure(point(32), code("-o $(x).c", "void f(void) { y = 1; }")),
               "\n-o $(x).c:1:16: error");
  EXPECT_ERROR(BuildFailure, measure(point(32), code("call.c", "void g(void); void f(void) { g(); }")),
               "undefined reference");
  EXPECT_ERROR(avr::Fault, measure(point(32), code("local.S", "f: ret\n")), "local.S has no global function");
  EXPECT_ERROR(avr::Fault, measure(point(32), code("text.elf", "words")), "text.elf is not an ELF file");
}

}  // namespace
}  // namespace mulbench::multiprecision
