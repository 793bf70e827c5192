// Every strategy on the CPU against its oracle and against BoringSSL's vectors.
#include <bit>
#include <fstream>

#include "engine/hex.h"
#include "engine/json.h"
#include "engine/sweep/sweep.h"
#include "plugins/multiprecision/cpu/checked_multiplier.h"
#include "plugins/multiprecision/cpu/tuned/tuned_product.h"
#include "plugins/multiprecision/study.h"
#include "tests/support/expect_error.h"

namespace mulbench::multiprecision {
namespace {

// A strategy, or a code path of tuned.
Point on_cpu(const std::string& name, const std::string& operation, const Point& more = {}) {
  static const StudyDescription kStudy = MultiprecisionStudy().describe();
  const bool is_path = kStudy.axis("code_path").accepts(name);
  return with_defaults(kStudy, overridden({{"target", "cpu"},
                                           {"operation", operation},
                                           {"strategy", is_path ? "tuned" : name},
                                           {"code_path", is_path ? name : "best"}},
                                          more));
}

void check_edges(const Point& point, int inputs, size_t crew_size = 1) {
  CheckedMultiplier checked(point, std::nullopt, crew_size);
  plugin::Random random(plugin::integer_at(point, "bits"));
  Operands ones = checked.oracle().draw_uniformly(random);
  for (Bytes* integer : {&ones.a, &ones.b, &ones.modulus}) {
    std::ranges::fill(*integer, 0xff);
  }
  if (!ones.modulus.empty()) {
    ones.a[0] = ones.b[0] = 0xfe;
  }
  checked.oracle().make_valid(ones);
  checked.evaluate(ones);
  for (int done = 0; done < inputs; ++done) {
    checked.evaluate(checked.oracle().draw(random));
  }
}

class EveryHostStrategy : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    try {
      CheckedMultiplier(on_cpu(GetParam(), "multiply", {{"bits", 256}}), std::nullopt);
    } catch (const plugin::Skip& skip) {
      GTEST_SKIP() << skip.what();
    }
  }
};

TEST_P(EveryHostStrategy, IsRightAtEverySmallSize) {
  for (int bits = GetParam() == "toom-3"      ? 160
                  : GetParam() == "karatsuba" ? 96
                                              : 32;
       bits <= 70 * 64; bits += bits < 1024 ? 32 : 64) {
    for (const char* operation : {"square", "multiply"}) {
      ASSERT_NO_THROW(check_edges(on_cpu(GetParam(), operation, {{"bits", bits}}), 150)) << operation << bits;
    }
  }
}

TEST_P(EveryHostStrategy, IsRightAtEveryThresholdAndOneWordToEitherSide) {
  std::set<size_t> edges{128, 200, 256, 512, 600, 1024, 2048};
  for (const cpu::CodePath path : {cpu::CodePath::Portable, cpu::CodePath::Mulx, cpu::CodePath::Ifma}) {
    for (const bool square : {false, true}) {
      const Thresholds at = thresholds_for(path, square);
      edges.insert({at.karatsuba, 2 * at.karatsuba, at.toom, 3 * at.toom});
      edges.insert(at.transform.begin(), at.transform.end());
    }
  }
  for (const size_t edge : edges) {
    for (size_t words = edge - 1; words <= edge + 1 && (words < 3000 || GetParam() == "portable"); ++words) {
      for (const char* operation : {"square", "multiply"}) {
        const Point point = on_cpu(GetParam(), operation, {{"bits", static_cast<int64_t>(64 * words)}});
        ASSERT_NO_THROW(check_edges(point, static_cast<int>(4000 / words))) << operation << words;
      }
    }
  }
}

TEST_P(EveryHostStrategy, AgreesWithBoringSsl) {
  const char* root = std::getenv("MULBENCH_VECTORS");
  if (root == nullptr) {
    GTEST_SKIP() << "MULBENCH_VECTORS names no folder of vectors";
  }
  MultiprecisionStudy study;
  for (const auto& [file, operation] : {std::pair{"product", "multiply"}, {"square", "square"}}) {
    std::ifstream lines(std::string(root) + "/boringssl/" + file + ".jsonl");
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) {
      const Json vector = Json::parse(line);
      ASSERT_EQ(study.eval(on_cpu(GetParam(), operation), vector)["result"], vector["result"]) << line;
    }
    EXPECT_GT(count, 50);
  }
}

INSTANTIATE_TEST_SUITE_P(Cpu, EveryHostStrategy,
                         testing::Values("schoolbook", "comba", "karatsuba", "toom-3", "ntt", "gmp",
                                         "openssl", "portable", "mulx", "ifma"),
                         [](const auto& each) { return each.param.substr(0, each.param.find('-')); });

// (2^n - 1)^2 has the largest coefficients. The portable code has its bounds checked here.
TEST(HostTransforms, TakeAllOnesOfTheLargestSize) {
  for (const char* name : {"ntt", "portable", "mulx", "best"}) {
    try {
      check_edges(on_cpu(name, "multiply", {{"bits", kMaxBits}}), 0);
    } catch (const plugin::Skip&) {
      EXPECT_STREQ(name, "mulx");
    }
  }
  EXPECT_THROW(TransformMemory(kMostTransformWords + 1, 1), std::length_error);
}

TEST(HostTransforms, SplitAmongAnyNumberOfThreads) {
  for (const char* name : {"ntt", "portable", "best"}) {
    for (const size_t threads : {2, 3, 5, 16, 100}) {
      for (const auto& [operation, bits] : {std::pair{"square", 16384}, {"multiply", 70'016}}) {
        EXPECT_NO_THROW(check_edges(on_cpu(name, operation, {{"bits", bits}}), threads > 5 ? 1 : 8, threads))
            << name << threads;
      }
    }
  }
}

TEST(HostMontgomery, IsRightForAnyOddModulus) {
  for (const char* name : {"sos", "cios", "fips", "openssl", "portable", "best"}) {
    for (int bits = 32; bits <= 2080; bits += bits < 1216 ? 32 : 288) {
      ASSERT_NO_THROW(check_edges(on_cpu(name, "montgomery", {{"bits", bits}}), 100)) << name << bits;
    }
    for (const char* modulus :
         {"p25519", "0x1", "0x3", "0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"}) {
      ASSERT_NO_THROW(check_edges(on_cpu(name, "montgomery", {{"modulus", modulus}, {"bits", 256}}), 200))
          << name << modulus;
    }
  }
}

std::map<std::string, double> sampled(const Point& point) {
  std::map<std::string, double> figures;
  for (const Reading& reading : MultiprecisionStudy().open(point, {.seed = 1, .inputs = 5})->sample(0)) {
    figures[reading.metric] = reading.value;
  }
  return figures;
}

TEST(HostPoints, CountWordProducts) {
  const auto products = [](const char* name, const char* operation, int bits) {
    return sampled(on_cpu(name, operation, {{"bits", bits}}))["word_products"];
  };
  EXPECT_EQ(products("schoolbook", "multiply", 1024), 16 * 16);
  EXPECT_EQ(products("comba", "square", 1024), 16 * 17 / 2);
  EXPECT_EQ(products("karatsuba", "multiply", 4096), 9 * 16 * 16);
  EXPECT_EQ(products("toom-3", "multiply", 30 * 64), 2 * 10 * 10 + 3 * 11 * 11);
  EXPECT_EQ(products("cios", "montgomery", 512), 2 * 8 * 8 + 8);
  EXPECT_EQ(products("tuned", "multiply", 512), 0);
}

TEST(HostPoints, RunOnSeveralThreadsEitherWay) {
  for (const char* parallel : {"independent", "split"}) {
    auto figures =
        sampled(on_cpu("tuned", "multiply", {{"bits", 65536}, {"threads", 3}, {"parallel", parallel}}));
    EXPECT_DOUBLE_EQ(figures["time"] * figures["throughput"], 1);
    EXPECT_EQ(figures["checked_inputs"], 5);
  }
}

TEST(HostPoints, SayWhyTheyAreSkippedAndWhatTheirOracleIs) {
  EXPECT_ERROR(plugin::Skip, sampled(on_cpu("comba", "square", {{"bits", kMaxBits}})), "would take too long");
  EXPECT_ERROR(plugin::Skip, sampled(on_cpu("hybrid", "square", {{"bits", 256}})),
               "has no plain product on the CPU");
  EXPECT_ERROR(plugin::Skip, sampled(on_cpu("ntt", "square", {{"bits", 256}, {"parallel", "split"}})),
               "parallel=independent");
  EXPECT_ERROR(plugin::Skip, sampled(on_cpu("tuned", "square", {{"bits", 2048}, {"target", "atmega128"}})),
               "target=cpu");
  EXPECT_EQ(
      MultiprecisionStudy().open(on_cpu("openssl", "square", {{"bits", 256}}), {})->environment()["oracle"],
      "the strategy ntt");
}

TEST(HostEval, TakesAnyLengthUpToTheLimit) {
  MultiprecisionStudy study;
  const std::string ones(kMaxBits / 4, 'f');
  EXPECT_TRUE(study.eval(on_cpu("tuned", "multiply"), {{"a", ones}, {"b", "1"}})["result"] == ones);
  EXPECT_EQ(study.eval(on_cpu("toom-3", "square"), {{"a", "ff"}})["result"], "fe01");
  EXPECT_ERROR(std::invalid_argument, study.eval(on_cpu("schoolbook", "square"), {{"a", "1" + ones}}),
               "a does not fit in 4194304 bits");
}

}  // namespace
}  // namespace mulbench::multiprecision
