// The constant-time powers, and the products on 52-bit digits through their twins and on the real
// instructions.
#include <fstream>

#include <gtest/gtest.h>

#include "engine/hex.h"
#include "engine/json.h"
#include "engine/plugin/study.h"
#include "plugins/modexp/cpu/digit_kernel_table.h"
#include "plugins/modexp/cpu/strategies.h"
#include "plugins/modexp/inputs.h"
#include "plugins/modexp/oracle.h"
#include "tests/plugins/modexp/problems.h"

namespace mulbench::modexp {
namespace {

constexpr DigitKernels kTwins = digit_kernels<cpu::PortableDigits>();

using Way = std::pair<std::string, std::string>;  // a strategy, and a code path or "twin"

class SecretPowers : public testing::TestWithParam<Way> {
 protected:
  void SetUp() override {
    if (!is_twin() && settings_.code_path != "best" &&
        !cpu::is_detected(
            settings_.code_path == "ifma"
                ? cpu::CodePath::Ifma
                : (settings_.code_path == "mulx" ? cpu::CodePath::Mulx : cpu::CodePath::Portable))) {
      GTEST_SKIP() << "the processor lacks " << settings_.code_path;
    }
  }

  [[nodiscard]] bool is_twin() const { return settings_.code_path == "twin"; }

  void expect_right(std::span<const Problem> problems) const {
    for (size_t first = 0; first < problems.size(); first += group_size(settings_)) {
      const auto group = problems.subspan(first, std::min(group_size(settings_), problems.size() - first));
      const std::vector<Bytes> answers =
          is_twin() ? answers_of(*prepare_on_digits(settings_.strategy, group, kTwins), group.size())
                    : solve_on_cpu(settings_, group);
      for (size_t place = 0; place < group.size(); ++place) {
        ASSERT_EQ(answers[place], expected_answer(group[place]))
            << hex_of_integer(group[place].base) << " ^ " << hex_of_integer(group[place].exponent) << " mod "
            << hex_of_integer(group[place].modulus);
      }
    }
  }

  Settings settings_{.strategy = GetParam().first, .code_path = GetParam().second};
  std::mt19937_64 random_{1};
};

TEST_P(SecretPowers, AreRightOnEdgeValuesAtEverySize) {
  for (size_t bits = 64; bits <= kMaxBits; bits += bits < 1100 ? 64 : 192 - bits % 128) {
    settings_.bits = bits;
    std::vector<Problem> problems = edge_problems(settings_, bits);
    problems.push_back(edge_problem({Form::Odd, 64}, bits / 64, {0xff, 0x0b}, random_));
    expect_right(problems);
  }
  settings_.bits = kMaxBits;
  expect_right(edge_problems(settings_, 1));
}

TEST_P(SecretPowers, TakeLanesThatDifferAndBatchesOfEverySize) {
  for (size_t count = 1; count <= 8; ++count) {
    std::vector<Problem> problems;
    while (problems.size() < count) {
      problems.push_back(
          edge_problem({Form::Odd, 8}, 1 + random_() % 150, edge_digits(random_() % 6, 8, random_), random_));
    }
    expect_right(problems);
  }
}

// All ones make every carry ripple from end to end.
TEST_P(SecretPowers, AreRightForAllOnesWithEveryWindow) {
  std::vector<Problem> problems;
  for (const size_t bytes : {1, 3, 12, 40, 200}) {
    for (const size_t length : {26, 65}) {
      Bytes base(length, 0xff);
      base.front() = 0xfe;
      problems.push_back({base, Bytes(bytes, 0xff), Bytes(length, 0xff)});
      problems.push_back(edge_problem({Form::Odd, 8}, length, edge_digits(bytes, 8, random_), random_));
    }
  }
  const Bytes root = integer_from_hex("fedcba9876543210fedcba9876543211");
  problems.push_back(
      {root, {5}, expected_answer({root, {2}, Bytes(40, 0xff)})});  // a multiple of the modulus
  expect_right(problems);
}

TEST_P(SecretPowers, AgreeWithBoringSsl) {
  const char* folder = std::getenv("MULBENCH_VECTORS");
  std::ifstream lines(std::string(folder == nullptr ? "" : folder) + "/boringssl/modexp.jsonl");
  if (!lines) {
    GTEST_SKIP() << "set MULBENCH_VECTORS to a folder with boringssl/modexp.jsonl";
  }
  std::vector<Problem> problems;
  for (std::string line; std::getline(lines, line);) {
    const Json vector = Json::parse(line);
    const auto field = [&](const char* name) { return integer_from_hex(vector.at(name).get<std::string>()); };
    const Problem problem{field("base"), field("exponent"), field("modulus")};
    const size_t work = problem.modulus.size() * problem.modulus.size() * problem.exponent.size();
    if (is_odd(problem.modulus) && bit_length(problem.modulus) <= kMaxBits &&
        (!is_twin() || work <= 1U << 21U)) {
      ASSERT_EQ(expected_answer(problem), trimmed(field("result")));
      problems.push_back(problem);
    }
  }
  ASSERT_GT(problems.size(), 20U);
  expect_right(problems);
}

INSTANTIATE_TEST_SUITE_P(Ways, SecretPowers,
                         testing::Values(Way{"tuned-constant-time", "portable"},
                                         Way{"tuned-constant-time", "mulx"},
                                         Way{"tuned-constant-time", "ifma"},
                                         Way{"tuned-constant-time", "twin"}, Way{"tuned-batch", "portable"},
                                         Way{"tuned-batch", "ifma"}, Way{"tuned-batch", "twin"},
                                         Way{"tuned", "twin"}, Way{"openssl-pair", "best"}),
                         [](const auto& way) {
                           std::string name = way.param.first + '_' + way.param.second;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(SecretPower, RefusesAnEvenModulus) {
  for (const char* strategy : {"tuned-constant-time", "tuned-batch", "openssl-pair"}) {
    EXPECT_THROW(solve_on_cpu({strategy}, Problem{{2}, {3}, {10}}), std::invalid_argument);
    EXPECT_THROW(measured_problems({.strategy = strategy, .shape = "even"}, 1, 1), plugin::Skip);
  }
}

// Random operands would never have a carry pass through a digit that is all ones.
TEST(OrupProduct, RipplesEveryPatternOfCarries) {
  using Product = OrupProduct<cpu::PortableDigits, 11>;
  std::mt19937_64 random(1);
  const std::array<uint64_t, 6> edges{
      0, cpu::kDigitMask - 1, cpu::kDigitMask, cpu::kDigitMask, cpu::kDigitMask + 1, (uint64_t{1} << 61) - 1};
  for (int round = 0; round < 300; ++round) {
    Product::Sum sum{};
    std::array<uint64_t, 88> expected{};
    uint64_t carry = 0;
    for (size_t digit = 0; digit < expected.size(); ++digit) {
      const uint64_t value =
          round == 0 ? cpu::kDigitMask + uint64_t{digit == 0} : edges[random() % edges.size()];
      sum[digit / 8][digit % 8] = value;
      expected[digit] = (carry += value) & cpu::kDigitMask;
      carry >>= cpu::kDigitBits;
    }
    Product::carry_once(sum);
    Product::ripple(sum);
    for (size_t digit = 0; digit < expected.size(); ++digit) {
      ASSERT_EQ(uint64_t{sum[digit / 8][digit % 8]}, expected[digit]) << round << ' ' << digit;
    }
  }
}

}  // namespace
}  // namespace mulbench::modexp
