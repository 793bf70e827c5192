// The methods and `tuned` on the host, against OpenSSL and against the paper's counts.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "engine/hex.h"
#include "engine/plugin/study.h"
#include "plugins/modexp/counting.h"
#include "plugins/modexp/cpu/strategies.h"
#include "plugins/modexp/inputs.h"
#include "plugins/modexp/oracle.h"
#include "tests/plugins/modexp/problems.h"

namespace mulbench::modexp {
namespace {

constexpr std::array<size_t, 4> kWidths{8, 16, 32, 64};

std::string text_of(const Problem& problem) {
  return hex_of_integer(problem.base) + " ^ " + hex_of_integer(problem.exponent) + " mod " +
         hex_of_integer(problem.modulus);
}

void expect_right(const Settings& settings, const Problem& problem) {
  ASSERT_EQ(solve_on_cpu(settings, problem), expected_answer(problem))
      << settings.strategy << ", " << settings.digit_bits << "-bit digits: " << text_of(problem);
}

void check_property(const Settings& settings, const Layout& layout, size_t most_digits) {
  EXPECT_TRUE(rc::check([&](const Bytes& exponent, uint64_t seed) {
    std::mt19937_64 random(seed);
    const Problem problem =
        edge_problem(layout, *rc::gen::inRange<size_t>(1, most_digits + 1), exponent, random);
    RC_LOG() << text_of(problem);
    RC_ASSERT(solve_on_cpu(settings, problem) == expected_answer(problem));
  })) << settings.strategy
      << ", " << layout.digit_bits << "-bit digits";
}

TEST(ModexpMethods, AgreeWithOpensslAtEveryWidth) {
  for (const PaperMethod& method : paper_methods()) {
    for (const size_t width : kWidths) {
      const Settings settings{.strategy = method.name, .digit_bits = width, .delta = 2 + width / 8 % 3};
      check_property(settings, settings.layout(), 12);
    }
  }
}

TEST(ModexpMethods, HornersFormAgreesWithOpensslAndHasTheTextsCounts) {
  for (const size_t width : kWidths) {
    for (const char* strategy : {"dr", "dr-cm"}) {
      const Settings settings{.strategy = strategy, .digit_bits = width, .horner = true};
      check_property(settings, settings.layout(), 12);
    }
  }
  const Settings settings{.strategy = "dr", .horner = true};
  const Counts counts = count(settings, measured_problems(settings, 1, 1).front());
  EXPECT_EQ(counts.largest.multiplications, 2 * 16 * 16 - 2 * 16);
  EXPECT_EQ(counts.scratch_digits, 16 + 2);
}

TEST(ModexpMethods, ReachTheirRareBranchesAtEveryWidthAndStayRight) {
  const std::map<std::string, std::vector<Branch>> rare{
      {"classical", {Branch::AddBack}},
      {"morita-yang", {Branch::Lookahead, Branch::SecondSubtraction}},
      {"montgomery", {}},
      {"montgomery-cm", {Branch::SecondSubtraction}},
      {"dr", {Branch::FoldCarry}},
      {"dr-cm", {Branch::FoldCarry}},
      {"barrett", {}}};
  for (const auto& [strategy, branches] : rare) {
    for (const size_t width : kWidths) {
      const Settings settings{.strategy = strategy, .digit_bits = width};
      std::mt19937_64 random(1);
      std::map<Branch, int64_t> taken;
      for (size_t round = 0; round < 2000; ++round) {
        const Problem problem = edge_problem(settings.layout(), 2 + round % 4, {7}, random);
        const Counts counts = count(settings, problem);
        ASSERT_EQ(counts.answer, expected_answer(problem)) << strategy << ": " << text_of(problem);
        for (const auto& [branch, times] : counts.branches) {
          taken[branch] += times;
        }
      }
      for (const Branch branch : branches) {
        EXPECT_GT(taken[branch], 0) << strategy << ", " << width << "-bit digits, branch "
                                    << static_cast<int>(branch);
      }
    }
  }
}

// There a sum of n rows outgrows the paper's n+2 digits.
TEST(ModexpMethods, WorkWithMoreDigitsThanTheBase) {
  for (const PaperMethod& method : paper_methods()) {
    for (const size_t bits : {2040, 2048, 2056, 4096}) {
      const Settings settings{.strategy = method.name, .bits = bits, .exponent_bits = 4, .digit_bits = 8};
      for (const Problem& problem : edge_problems(settings, 1)) {
        expect_right(settings, problem);
      }
      expect_right(settings, measured_problems(settings, 1, 1).front());
    }
  }
}

Counts counts_at(const Settings& settings) {
  return count(settings, measured_problems(settings, 1, 1).front());
}

TEST(ModexpCounts, OfAProductFollowTheirFormulas) {
  for (const size_t width : kWidths) {
    for (const auto& [n, d] : {std::pair<int64_t, int64_t>{4, 2}, {16, 2}, {16, 5}, {33, 3}}) {
      const std::map<std::string, std::pair<int64_t, int64_t>> multiplications_and_scratch{
          {"classical", {2 * n * (n + 1), n + 2}},
          {"morita-yang", {2 * n * n + n, n + 2}},
          {"montgomery", {2 * n * n + n, n + 2}},
          {"montgomery-cm", {3 * n * n + 3 * n + 2, 3 * n + 4}},
          {"dr", {2 * n * n - d * n + n - d, 2 * n + 3}},
          {"dr-cm", {3 * n * n - d * n + 3 * n - 3 * d, 3 * n + 5}},
          {"barrett", {2 * n * n + 4 * n, 4 * n + 4}}};
      for (const auto& [strategy, expected] : multiplications_and_scratch) {
        SCOPED_TRACE(testing::Message() << strategy << ", n = " << n << ", " << width << "-bit digits");
        const Settings settings{strategy, false, n * width, 8, width, static_cast<size_t>(d)};
        const Counts counts = counts_at(settings);
        EXPECT_EQ(counts.largest.multiplications, expected.first);
        EXPECT_EQ(counts.scratch_digits, expected.second);
        const Prepared timed = prepare_method(settings, measured_problems(settings, 1, 1).front());
        EXPECT_EQ(timed.calculation->measure_scratch(), expected.second * width / 8);
      }
    }
  }
}

TEST(ModexpCounts, OfAPowerAtThePapersSize) {
  const std::map<std::string, Operations> expected{{"classical", {417'792, 768 * 16}},
                                                   {"morita-yang", {405'504, 768 * 33}},
                                                   {"montgomery", {406'032, 0}},
                                                   {"montgomery-cm", {345'104, 0}},
                                                   {"dr", {768 * 494, 0}},
                                                   {"dr-cm", {256 * (778 + 494), 0}}};
  for (const auto& [strategy, operations] : expected) {
    const Counts counts = counts_at({strategy});
    EXPECT_EQ(counts.products.multiplications, operations.multiplications) << strategy;
    EXPECT_EQ(counts.products.divisions, operations.divisions) << strategy;
  }
  EXPECT_EQ(counts_at({.strategy = "morita-yang", .shape = "diminished"}).products.divisions, 0);
}

TEST(ModexpCounts, TheObserverSeesEachStep) {
  // 0x1234 squared modulo 0xc001: 0x1234 * 0x12 = 0x147a8, which leaves 0x87a7
  std::vector<Observation> seen;
  count({.strategy = "classical", .digit_bits = 8}, {{0x34, 0x12}, {2}, {0x01, 0xc0}},
        [&](const Observation& step) { seen.push_back(step); });
  ASSERT_GT(seen.size(), 4U);
  EXPECT_EQ(seen[0].step, Step::Multiply);
  EXPECT_EQ(seen[0].value, (std::vector<uint64_t>{0xa8, 0x47, 0x01, 0}));
  EXPECT_EQ(seen[0].multiplications, 2);
  EXPECT_EQ(seen[0].scratch_digits, 4U);
  EXPECT_EQ(seen[1].step, Step::Reduce);
  EXPECT_EQ(seen[1].value, (std::vector<uint64_t>{0xa7, 0x87, 0, 0}));
  EXPECT_EQ(seen[4].step, Step::Result);
  EXPECT_EQ(seen[4].value.at(0) + 256 * seen[4].value.at(1), 0x1234U * 0x1234U % 0xc001U);
  EXPECT_EQ(seen.back().call_number, 3);
}

class ModexpTuned : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    try {
      ASSERT_EQ(prepare_tuned(settings_, {{2}, {2}, {7}}).environment.at("code_path"), GetParam());
    } catch (const plugin::Skip& skip) {
      GTEST_SKIP() << skip.what();
    }
  }

  Settings settings_{.strategy = "tuned", .code_path = GetParam()};
  std::mt19937_64 random_{1};
};

TEST_P(ModexpTuned, AgreesWithOpenssl) {
  check_property(settings_, {Form::Odd, 64}, 20);
  check_property(settings_, {Form::Odd, 8}, 70);
  check_property(settings_, {Form::Normalised, 64}, 4);
}

TEST_P(ModexpTuned, IsRightAtEverySize) {
  for (size_t bits = 32; bits <= kMaxBits; bits += 32) {
    settings_.bits = bits;
    settings_.exponent_bits = 40;
    for (const Problem& problem : edge_problems(settings_, bits)) {
      expect_right(settings_, problem);
    }
    expect_right(settings_, measured_problems(settings_, bits, 1).front());
    expect_right(settings_, edge_problem({Form::Odd, 64}, (bits + 63) / 64, {0xff, 0x0b}, random_));
  }
}

// Each length is on one side or the other of needing another 52-bit digit.
TEST_P(ModexpTuned, IsRightForAllOnesOfEveryLength) {
  for (size_t bits = 2; bits <= 1100; ++bits) {
    Bytes modulus((bits + 7) / 8, 0xff);
    modulus.back() >>= (8 - bits % 8) % 8;
    Bytes base = modulus;
    base.front() ^= 1U << bits % 2;
    expect_right(settings_, {base, {0x17}, modulus});
  }
}

TEST_P(ModexpTuned, IsRightWithEveryWindow) {
  for (const size_t bytes : {1, 2, 4, 12, 40, 100, 2048}) {
    Bytes sparse(bytes);
    sparse.back() = 0x80;
    for (const Bytes& exponent : {Bytes(bytes, 0xff), sparse, edge_digits(bytes, 8, random_)}) {
      expect_right(settings_, edge_problem({Form::Odd, 64}, 3, exponent, random_));
    }
  }
  settings_.bits = kMaxBits;
  settings_.exponent_bits = 800;  // the largest table of the longest integers
  expect_right(settings_, measured_problems(settings_, 1, 1).front());
}

TEST_P(ModexpTuned, GivesZeroWhereThePowerIsAMultipleOfTheModulus) {
  const Bytes root = integer_from_hex("fedcba9876543210fedcba9876543211");
  const Bytes square = expected_answer({root, {2}, Bytes(40, 0xff)});
  EXPECT_EQ(solve_on_cpu(settings_, Problem{root, {5}, square}), Bytes{});
}

INSTANTIATE_TEST_SUITE_P(CodePaths, ModexpTuned, testing::Values("portable", "mulx", "ifma"),
                         [](const auto& path) { return path.param; });

}  // namespace

}  // namespace mulbench::modexp
