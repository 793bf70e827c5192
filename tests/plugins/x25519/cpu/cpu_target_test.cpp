#include "plugins/x25519/cpu/cpu_target.h"

#include <algorithm>
#include <cstdlib>

#include <gtest/gtest.h>

#include "engine/cpu/code_path.h"
#include "engine/cpu/features.h"
#include "plugins/x25519/inputs.h"
#include "plugins/x25519/oracle.h"
#include "plugins/x25519/study.h"
#include "tests/plugins/x25519/vectors.h"

namespace mulbench::x25519 {
namespace {

struct Variant {
  std::string strategy;
  std::string inversion = {};
  bool portable = false;
  std::string code_path = "best";
};

std::unique_ptr<Implementation> open(const Variant& variant, int64_t threads = 1,
                                     const std::string& operation = "scalar-multiply") {
  setenv("MULBENCH_PORTABLE", variant.portable ? "1" : "0", 1);
  Point point{{"operation", operation},
              {"strategy", variant.strategy},
              {"threads", threads},
              {"code_path", variant.code_path}};
  if (!variant.inversion.empty()) {
    point["inversion"] = variant.inversion;
  }
  return open_cpu(point);
}

std::vector<Element> results_of(Implementation& implementation, const std::vector<Input>& inputs) {
  std::vector<Element> results(inputs.size(), Element{0xee});
  implementation.run(inputs, results);
  return results;
}

void expect_passes(Implementation& implementation, const std::vector<Vector>& vectors) {
  std::vector<Input> inputs(vectors.size());
  std::ranges::transform(vectors, inputs.begin(), &Vector::input);
  const std::vector<Element> results = results_of(implementation, inputs);
  for (size_t i = 0; i < vectors.size(); ++i) {
    EXPECT_EQ(to_rfc_hex(results[i]), to_rfc_hex(vectors[i].result)) << vectors[i].name;
  }
}

void expect_agrees(Implementation& implementation, const std::vector<Input>& inputs,
                   Element (*oracle)(const Input&)) {
  const std::vector<Element> results = results_of(implementation, inputs);
  for (size_t i = 0; i < inputs.size(); ++i) {
    ASSERT_EQ(results[i], oracle(inputs[i])) << "input " << i << " of " << inputs.size();
  }
}

std::map<std::string, double> counts_of(Implementation& implementation, const Input& input) {
  Element result;
  std::map<std::string, double> counts;
  for (const Reading& reading : implementation.run({&input, 1}, {&result, 1}).other) {
    EXPECT_EQ(reading.origin, Origin::Simulated);
    counts[reading.metric] = reading.value;
  }
  return counts;
}

std::string name_of(const testing::TestParamInfo<Variant>& info) {
  std::string name = info.param.strategy + (info.param.inversion.empty() ? "" : "_" + info.param.inversion) +
                     (info.param.portable ? "_portable" : "") +
                     (info.param.code_path == "best" ? "" : "_" + info.param.code_path);
  std::ranges::replace(name, '-', '_');
  return name;
}

class CpuLadder : public testing::TestWithParam<Variant> {
  void SetUp() override {
    if (GetParam().code_path == "mulx" && !cpu::is_detected(cpu::CodePath::Mulx)) {
      GTEST_SKIP() << "needs mulx and AVX2";
    }
    if (GetParam().strategy == "libsodium" && !cpu_target()->requirements().at(1).found) {
      EXPECT_THROW(open(GetParam()), plugin::Skip);
      GTEST_SKIP() << "built without libsodium";
    }
  }
};
INSTANTIATE_TEST_SUITE_P(All, CpuLadder,
                         testing::ValuesIn(std::vector<Variant>{{"serial", "fermat"},
                                                                {"serial", "euclid"},
                                                                {"tuned"},
                                                                {"tuned", "", true},
                                                                {"tuned-batch"},
                                                                {"tuned-batch", "", true},
                                                                {"tuned", "", false, "mulx"},
                                                                {"tuned-batch", "", false, "mulx"},
                                                                {"openssl"},
                                                                {"libsodium"}}),
                         name_of);

TEST_P(CpuLadder, PassesRfc7748) {
  const auto ladder = open(GetParam());
  expect_passes(*ladder, rfc_vectors());
  Input input{{9}, {9}};
  for (int round = 0; round < 1000; ++round) {
    input = {results_of(*ladder, {input}).front(), input.first};
  }
  EXPECT_EQ(input.first, rfc_result_after_1000_rounds());
}

TEST_P(CpuLadder, PassesWycheproof) {
  const auto vectors = wycheproof_vectors();
  if (!vectors) {
    GTEST_SKIP() << kNoVectors;
  }
  EXPECT_EQ(vectors->size(), 518U);
  expect_passes(*open(GetParam()), *vectors);
}

TEST_P(CpuLadder, TakesBatchesThatTheThreadsDoNotDivide) {
  const auto ladder = open(GetParam(), 3);
  for (const size_t batch : {1, 2, 7, 13, 34}) {
    expect_agrees(*ladder, scalar_inputs(batch, batch), expected_scalar_product);
  }
}

TEST_P(CpuLadder, AZeroResultLeavesItsNeighboursAlone) {
  std::vector<Input> inputs = field_inputs(64, 1);
  for (size_t i = 0; i < inputs.size(); ++i) {
    // Each group of four has its own pattern of points of small order.
    inputs[i].second = Element{static_cast<uint8_t>(((i / 4) >> (i % 4) & 1) == 1 ? i / 4 % 2 : 9)};
  }
  expect_agrees(*open(GetParam()), inputs, expected_scalar_product);
}

class CpuSurvey : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(All, CpuSurvey,
                         testing::ValuesIn(std::vector<Variant>{{"double-and-add", "fermat"},
                                                                {"double-and-add", "euclid"},
                                                                {"sliding-window", "fermat"},
                                                                {"sliding-window", "euclid"},
                                                                {"wnaf", "fermat"},
                                                                {"wnaf", "euclid"}}),
                         name_of);

TEST_P(CpuSurvey, PassesWycheproofOnTheCurveAndRefusesTheTwist) {
  const auto vectors = wycheproof_vectors();
  if (!vectors) {
    GTEST_SKIP() << kNoVectors;
  }
  const auto survey = open(GetParam(), 2);
  std::vector<Vector> on_curve;
  for (const Vector& vector : *vectors) {
    if (is_on_curve(vector.input.second)) {
      on_curve.push_back(vector);
    } else {
      EXPECT_THROW(results_of(*survey, {vector.input}), std::invalid_argument) << vector.name;
    }
  }
  EXPECT_EQ(on_curve.size(), 297U);
  expect_passes(*survey, on_curve);
}

TEST_P(CpuSurvey, AgreesWithOpenSslAndRefusesTheTwist) {
  const auto survey = open(GetParam(), 3);
  std::vector<Input> inputs = scalar_inputs(8, 1);
  inputs.insert(inputs.end(), {{{77}, {0}}, {{77}, {1}}});  // orders 2 and 4
  expect_agrees(*survey, inputs, expected_scalar_product);
  EXPECT_THROW(results_of(*survey, {{{77}, {2}}}), std::invalid_argument);
}

TEST(CpuCounts, SerialTakesNineProductsForEachBit) {
  using Counts = std::map<std::string, double>;
  Counts expected{{"field_multiplies", 256 * 5 + 1},
                  {"field_squares", 256 * 4},
                  {"field_additions", 256 * 8},
                  {"field_inversions", 1}};
  EXPECT_EQ(counts_of(*open({"serial", "euclid"}), {{1}, {9}}), expected);
  expected["field_multiplies"] += 11;
  expected["field_squares"] += 254;
  EXPECT_EQ(counts_of(*open({"serial", "fermat"}), {{1}, {9}}), expected);
}

TEST(CpuCounts, TheSurveyInvertsOnceForEachPointOperation) {
  Input ones{{}, {9}};
  ones.first.fill(0xff);  // clamped to 252 ones and three zeros
  const auto plain = open({"double-and-add", "euclid"});
  EXPECT_EQ(counts_of(*plain, {{}, {9}}).at("field_inversions"), 254);
  EXPECT_EQ(counts_of(*plain, ones).at("field_inversions"), 254 + 251);
  // A table takes eight operations. Then come 63 windows, or the two digits of 2^255 - 8.
  EXPECT_EQ(counts_of(*open({"sliding-window", "euclid"}), ones).at("field_inversions"), 8 + 251 + 62);
  EXPECT_EQ(counts_of(*open({"wnaf", "euclid"}), ones).at("field_inversions"), 8 + 255 + 1);
  // 252 squares and 13 multiplications, and one more for the roots that need the root of -1.
  EXPECT_NEAR(counts_of(*plain, ones).at("recovery_multiplies"), 265.5, 0.5);
}

TEST(CpuTarget, FieldMultiplyAgreesWithOpenSsl) {
  for (const char* strategy : {"serial", "tuned", "tuned-batch"}) {
    for (const bool portable : {false, true}) {
      SCOPED_TRACE(strategy);
      expect_agrees(*open({strategy, "", portable}, 3, "field-multiply"), field_inputs(1001, 1),
                    expected_field_product);
    }
  }
}

TEST(CpuTarget, ALongBatchIsPreparedInSlices) {
  const std::vector<Input> inputs = field_inputs(4200, 1);
  EXPECT_EQ(results_of(*open({"openssl"}, 3), inputs), results_of(*open({"tuned-batch"}), inputs));
}

TEST(CpuTarget, NamesItsCodePath) {
  const cpu::Features features = cpu::detected_features();
  const bool has_ifma = cpu::is_detected(cpu::CodePath::Ifma);
  EXPECT_EQ(open({"tuned"})->environment().at("code_path"),
            has_ifma ? "ifma" : (features.mulx_adx ? "mulx-adx" : "portable"));
  EXPECT_EQ(open({"tuned-batch"})->environment().at("code_path"),
            has_ifma ? "ifma" : (features.avx2 ? "avx2" : "portable"));
  EXPECT_EQ(open({"tuned", "", true})->environment().at("code_path"), "portable");
  EXPECT_EQ(open({"tuned-batch", "", true})->environment().at("code_path"), "portable");
  EXPECT_EQ(open({"tuned"})->environment().at("code_hash").size(), 64U);
  EXPECT_EQ(open({"tuned-batch"}, 3)->concurrency(), 3 * 16);
}

TEST(CpuTarget, SkipsWhatCannotApply) {
  EXPECT_THROW(open({"tuned"}, 1025), plugin::Skip);
  EXPECT_THROW(open({"ten-lane"}), plugin::Skip);
  EXPECT_THROW(open({"openssl"}, 1, "field-multiply"), plugin::Skip);
  EXPECT_THROW(open({"wnaf"}, 1, "field-multiply"), plugin::Skip);
}

}  // namespace
}  // namespace mulbench::x25519
