// Leak tracking and the profile.
#include <numeric>

#include "engine/support/profile.h"
#include "plugins/multiprecision/avr/strategies.h"
#include "tests/plugins/own_code/kernels.h"

namespace mulbench::multiprecision {
namespace {

using testing::HasSubstr;

class Leaks : public OwnKernel {
 protected:
  // The lines start on line 3 of planted.S, with a[0] in r18, and a right square follows them.
  std::pair<int, int> leaks_of(const std::string& lines) {
    folder_.write("mine.S", example_);
    const std::string source = ".global planted\nplanted: movw r26, r22 $ ld r18, X\n" + lines +
                               "\n clr r1\n rjmp square\n#include \"mine.S\"\n.lcomm table, 256\n";
    inputs_ = 1;
    auto readings = measure(point(32), code("planted.S", source));
    return {readings["secret_branches"], readings["secret_addresses"]};
  }
};

TEST_F(Leaks, ASkipIsNamedAtItsLine) {
  EXPECT_EQ(leaks_of("nop\n sbrc r18, 3\n nop"), std::pair(1, 0));  // both ways take two cycles
  EXPECT_EQ(remarks_.detail.substr(0, 43), "secret branch: 'sbrc r18, 3' at planted.S:4");
}

TEST_F(Leaks, AFlagCarriesASecret) {
  EXPECT_EQ(leaks_of("lsr r18\n clr r18\n ldi r19, 0\n brcs 1f\n nop\n1:"), std::pair(1, 0));
  EXPECT_THAT(remarks_.detail, HasSubstr("'brcs .+2' at planted.S:6"));
  EXPECT_EQ(leaks_of("bst r18, 0\n clr r18\n bld r18, 5\n sbrs r18, 4\n nop\n cpse r18, r1\n nop"),
            std::pair(1, 0));
  EXPECT_THAT(remarks_.detail, HasSubstr("planted.S:8"));
}

TEST_F(Leaks, APushedByteStaysSecret) {
  EXPECT_EQ(leaks_of("push r18\n push r1\n pop r19\n pop r0\n cpse r19, r1\n nop\n cpse r0, r1\n nop"),
            std::pair(1, 0));
  EXPECT_THAT(remarks_.detail, HasSubstr("'cpse r0, r1' at planted.S:9"));
}

TEST_F(Leaks, ATableInRamOrFlashIsNamedAtItsLine) {
  EXPECT_EQ(leaks_of("mov r30, r18\n clr r31\n subi r30, lo8(-(table))\n sbci r31, hi8(-(table))\n ld r0, Z"),
            std::pair(0, 1));
  EXPECT_THAT(remarks_.detail, HasSubstr("secret address: 'ldd r0, Z+0' at planted.S:7"));
  EXPECT_EQ(leaks_of("mov r30, r18\n clr r31\n lpm r19, Z"), std::pair(0, 1));
  EXPECT_THAT(remarks_.detail, HasSubstr("'lpm r19, Z' at planted.S:5"));
}

TEST_F(Leaks, AnIndirectJumpCounts) {
  EXPECT_EQ(leaks_of("andi r18, 1\n ldi r30, pm_lo8(1f)\n ldi r31, pm_hi8(1f)\n add r30, r18\n ijmp\n1: nop"),
            std::pair(1, 0));
}

TEST_F(Leaks, IdiomsThatClearARegisterClearItsMark) {
  for (const std::string idiom :
       {"eor r18, r18", "sub r18, r18", "ldi r18, 1", "andi r18, 0", "and r18, r1", "clc\n sbc r18, r18"}) {
    EXPECT_EQ(leaks_of(idiom + "\n tst r18\n breq 1f\n1:"), std::pair(0, 0)) << idiom;
  }
  EXPECT_EQ(leaks_of("lsl r18\n sbc r19, r19\n breq 1f\n1:"), std::pair(1, 0));
}

TEST_F(Leaks, ABranchThatNoInputTakesIsFoundInC) {
  const UserCode rare =
      code("rare.c", product_then("if (*(const uint32_t *)a == 0x1badf00d) asm volatile(\"nop\");"));
  inputs_ = 1;
  auto readings = measure(point(64), rare);
  EXPECT_EQ(readings["input_dependent"], 0);
  EXPECT_EQ(readings["secret_branches"], 1);
  EXPECT_THAT(remarks_.detail, HasSubstr("at rare.c:9"));
}

TEST_F(Leaks, OurKernelsHaveNone) {
  inputs_ = 1;
  for (const Strategy& strategy : strategies()) {
    for (const int bits : {64, 320}) {
      const Point at =
          overridden(point(bits),
                     {{"strategy", strategy.name}, {"block_width", 6}, {"levels", 2}, {"flash_limit", 512}});
      auto readings = measure(at);
      EXPECT_EQ(readings.at("secret_branches") + readings.at("secret_addresses"), 0) << strategy.name << bits;
    }
  }
}

TEST_F(OwnKernel, TheProfileAddsUpToTheCycles) {
  keep_ = folder_ / "kept";
  std::filesystem::create_directory(keep_);
  inputs_ = 1;
  for (const auto& own : {std::optional<UserCode>(), std::optional(code("rows.c", kRowsInC))}) {
    const double cycles = measure(point(96), own)["cycles"];
    std::map<std::string, int64_t> by_function;
    int64_t total = 0;
    for (const ProfileRow& row : parse_profile(test::read_file(keep_ / kProfileFile))) {
      by_function[row.function] += row.cycles;
      total += row.cycles;
      EXPECT_TRUE(row.line > 0 || row.function == "memset") << row.function;
    }
    EXPECT_EQ(total, cycles);
    EXPECT_GT(by_function[own ? "add_row" : "mulbench_kernel"], total / 2);
    const std::string annotated = test::run_tool({"callgrind_annotate", "--auto=no", keep_ / kCallgrindFile});
    EXPECT_THAT(annotated, HasSubstr(std::to_string(total).insert(std::to_string(total).size() - 3,
                                                                  total > 999 ? "," : "") +
                                     " (100.0%)"));
  }
}

}  // namespace
}  // namespace mulbench::multiprecision
