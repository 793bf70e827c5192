// A user's product on the CPU, and Montgomery's product on either target.
#include "engine/cpu/code_path.h"
#include "engine/cpu/host_call.h"
#include "tests/plugins/own_code/kernels.h"

namespace mulbench::multiprecision {
namespace {

using testing::HasSubstr;

class HostCode : public OwnKernel {
 protected:
  HostCode() { inputs_ = 3000; }

  std::map<std::string, double> run_then(const std::string& statement, int64_t bits = 160) {
    return measure(point(bits, "multiply", "cpu"),
                   code("mine.c", product_then(statement, "#include <stdlib.h>")));
  }
};

TEST_F(HostCode, ItIsCheckedAndTimedOnAlignedBuffersAndItsBuildIsRecorded) {
  auto figures = run_then("if (((uintptr_t)r | (uintptr_t)a | (uintptr_t)b) % 64 != 0) abort();");
  EXPECT_GT(figures["time"], 0);
  EXPECT_EQ(figures["checked_inputs"], 3000);
  const UserCode own = code("mine.c", product_then(""), {.defines = {"X=1"}, .optimisation = "3"});
  Facts facts =
      study_.open(overridden(point(64, "square", "cpu"), {{"threads", 2}}), {.code = own})->environment();
  EXPECT_THAT(facts["flags"], testing::AllOf(HasSubstr("-O3"), HasSubstr("-DX=1")));
  EXPECT_EQ(facts["kernel"], "product in mine.c");
}

TEST_F(HostCode, ARareWrongResultIsFoundAndShrunk) {
  EXPECT_ERROR(plugin::WrongResult, run_then("if (a[3] == 0x5a) r[1] ^= 1;"), "for a=5a000000 b=0:");
}

TEST_F(HostCode, AFaultIsNamedAndTheProcessGoesOn) {
  for (const auto& [statement, message] : std::vector<std::pair<std::string, std::string>>{
           {"r[2 * n] = 0;", "writes result[40]"},
           {"r[-1] = 0;", "writes result[-1]"},
           {"r[2 * n + 100] = 0;", "crashed at result[140]"},
           {"((uint8_t *)b)[2] ^= 1;", "writes b[2]"},
           {"r[0] += a[4000];", "crashed at a[4000]"},
           {"if (a[0] == 0x77) *(volatile int *)8 = 0;", "crashed at address 0x8, for a=77 b=0"},
           {"abort();", "product aborted"},
           {"product(r, a, b, n); *(volatile uint8_t *)r = r[0];", "product crashed"},
           {"if (a[0] == 0xff && b[0] == 0xff && a[7] == 0xff) for (;;) asm volatile(\"\");",
            "did not return within 2 s"}}) {
    EXPECT_ERROR(cpu::HostFault, run_then(statement), message);
  }
  EXPECT_ERROR(cpu::HostFault, run_then("r[2 * n] = 0;", 256), "result[64]");
}

#ifdef MULBENCH_X86_KERNELS
TEST_F(HostCode, AssemblyMustKeepTheCallersRegisters) {
  EXPECT_ERROR(cpu::HostFault,
               measure(point(64, "square", "cpu"), code("bad.S", ".globl f\nf: inc %r13\n ret\n")),
               "callee-saved register r13");
}
#endif

TEST_F(HostCode, CodeThatMayBeSomebodyElsesNeverRuns) {
  const std::string mark = (folder_ / "mark").string();
  UserCode theirs = code("theirs.c", product_then("fopen(\"" + mark + "\", \"w\");", "#include <stdio.h>"));
  theirs.imported = theirs.trusted = true;
  EXPECT_ERROR(plugin::Skip, measure(point(64, "square", "cpu"), theirs), "could do anything that you can");
  EXPECT_FALSE(std::filesystem::exists(mark));
}

TEST_F(HostCode, OtherArgumentsAreSuggested) {
  const std::string source =
      "#include <stdint.h>\nnamespace big { void multiply(const uint64_t *a, const uint64_t *b, long n, "
      "uint64_t *r) {\n"
      "for (long i = 0; i < n; ++i) ((volatile uint64_t *)r)[i] = 0;\n"  // memset is a sanitizer's to stop
      "for (long i = 0; i < n; ++i) { unsigned __int128 sum = 0;\n"
      "for (long j = 0; j < n; ++j, sum >>= 64) r[i + j] = sum += r[i + j] + (unsigned __int128)a[i] * "
      "b[j];\nr[i + n] = sum; } } }";
  EXPECT_ERROR(cpu::HostFault, measure(point(256, "multiply", "cpu"), code("big.cpp", source)),
               "--arguments a,b,words,result");
  EXPECT_GT(measure(point(4096, "multiply", "cpu"),
                    code("big.cpp", source, {.arguments = "a,b,words,result"}))["time"],
            0);
}

TEST_F(HostCode, AMontgomeryProductIsRecognisedOnEitherTarget) {
  inputs_ = 200;
  const UserCode any = code("any.c", kMontgomeryInC, {.defines = {"STATIC="}});
  const UserCode fixed =
      code("fixed.c", kMontgomeryInC + R"(void fixed(uint8_t *r, const uint8_t *a, const uint8_t *b) {
    uint8_t p[32];
    for (int j = 0; j < 32; ++j) p[j] = j == 0 ? 0xed : j == 31 ? 0x7f : 0xff;
    montgomery(r, a, b, p, 32); })",
           {.defines = {"STATIC=static"}});
  for (const char* target : {"atmega128", "cpu"}) {
    const Point asked{{"target", target}, {"operation", "square"}};
    EXPECT_EQ(study_.inspect_code(asked, any).at("operation"), std::vector<Value>{"montgomery"});
    EXPECT_EQ(study_.inspect_code(asked, fixed),
              (Condition{{"operation", {"montgomery"}}, {"modulus", {"p25519"}}, {"bits", {256}}}));
    const Point at = point(256, "montgomery", target);
    EXPECT_EQ(measure(point(96, "montgomery", target), any)["checked_inputs"], 200);
    EXPECT_EQ(measure(overridden(at, {{"modulus", "p25519"}}), fixed)["checked_inputs"], 200);
    EXPECT_ERROR(plugin::Skip, measure(at, fixed), "use modulus=p25519");
    EXPECT_ERROR(plugin::Skip, measure(point(256, "multiply", target), any), "use operation=montgomery");
  }
}

TEST_F(HostCode, AMontgomeryProductWithoutItsSubtractionIsWrong) {
  std::string source = kMontgomeryInC;
  source.replace(source.find("(t[n] - borrow)"), 15, "(t[n] - 1)");
  for (const char* target : {"atmega128", "cpu"}) {
    EXPECT_THROW(measure(overridden(point(256, "montgomery", target), {{"modulus", "p25519"}}),
                         code("lazy.c", source, {.defines = {"STATIC="}})),
                 plugin::WrongResult);
  }
}

}  // namespace
}  // namespace mulbench::multiprecision
