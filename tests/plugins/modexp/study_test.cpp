// The study as the commands see it.
#include "plugins/modexp/study.h"

#include <cstdlib>

#include "engine/analysis/claims.h"
#include "engine/json.h"
#include "engine/run/description_check.h"
#include "plugins/modexp/cpu/strategies.h"
#include "plugins/modexp/inputs.h"
#include "plugins/modexp/oracle.h"
#include "tests/support/expect_error.h"

namespace mulbench::modexp {
namespace {

class Modexp : public testing::Test {
 protected:
  [[nodiscard]] Point complete(const Point& point) const { return with_defaults(description_, point); }

  std::string eval(const Point& point, const std::string& base, const std::string& exponent,
                   const std::string& modulus) {
    return study_.eval(complete(point), {{"base", base}, {"exponent", exponent}, {"modulus", modulus}})
        .at("result");
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point) {
    return study_.open(complete(overridden({{"bits", 128}, {"exponent_bits", 32}}, point)), {1});
  }

  // Every strategy at every width, and the paper's methods on the AVR.
  [[nodiscard]] std::vector<Point> variants() const {
    std::vector<Point> points{{{"strategy", "tuned"}}, {{"strategy", "openssl"}}};
    if (gmp_requirement().found) {
      points.push_back({{"strategy", "gmp"}});
    }
    for (const PaperMethod& method : paper_methods()) {
      points.push_back({{"strategy", method.name}, {"target", "atmega128"}});
      for (const Choice& width : description_.axis("digit_bits").choices) {
        points.push_back({{"strategy", method.name}, {"digit_bits", width.name}});
      }
    }
    return points;
  }

  ModexpStudy study_;
  StudyDescription description_ = study_.describe();
};

TEST_F(Modexp, DescribesItselfConsistently) {
  EXPECT_THAT(inconsistencies(description_), testing::IsEmpty());
  EXPECT_THAT(description_.literature.papers.at(0).bibtex, testing::StartsWith("@misc{lim,"));
}

TEST_F(Modexp, AwkwardOperandsGiveTheRightAnswer) {
  const std::string diminished = std::string(46, 'f') + "13";  // 2^192 - 237
  for (const Point& point : variants()) {
    SCOPED_TRACE(description_.arguments_for(point));
    EXPECT_EQ(eval(point, "5", "0", diminished), "1");
    EXPECT_EQ(eval(point, "0", "0", diminished), "1");
    EXPECT_EQ(eval(point, "0", "5", diminished), "0");
    EXPECT_EQ(eval(point, "5", "0", "1"), "0");
    EXPECT_EQ(eval(point, "5", "3", "1"), "0");
    EXPECT_EQ(eval(point, diminished, "3", diminished), "0");
    EXPECT_EQ(eval(point, "1" + std::string(96, '0'), "1", "0x00" + diminished), "db69");  // 237^2
    if (!to_string(point.at("strategy")).starts_with("dr")) {
      EXPECT_EQ(eval(point, "4", "d", "1f1"), "1bd");
      EXPECT_EQ(eval(point, "2", "82", "1" + std::string(31, '0') + "1"), std::string(31, 'f') + "d");
      EXPECT_ERROR(std::invalid_argument, eval(point, "2", "3", std::string(1025, 'f')), "the limit is 4096");
    }
    EXPECT_ERROR(std::invalid_argument, eval(point, "2", "3", "0"), "the modulus is zero");
  }
}

TEST_F(Modexp, AnEvenModulusIsRefusedOnlyByMontgomerysMethods) {
  const std::string even = std::string(47, 'f') + "0";
  for (const Point& point : variants()) {
    if (to_string(point.at("strategy")).starts_with("montgomery")) {
      EXPECT_ERROR(std::invalid_argument, eval(point, "2", "c1", even), "the modulus is even");
    } else {
      EXPECT_EQ(eval(point, "2", "c1", even), "20") << description_.arguments_for(point);
    }
  }
  EXPECT_ERROR(plugin::Skip, open({{"strategy", "montgomery"}, {"shape", "even"}}), "needs an odd modulus");
}

TEST_F(Modexp, AModulusOfTheWrongShapeIsRefusedByDr) {
  for (const char* strategy : {"dr", "dr-cm"}) {
    for (const char* modulus : {"1f1", "ffffffffffffffff", "fffffffffffffffe00000001",
                                "ffffffffffffffff00000000", "ffffffffffffffff000001"}) {
      EXPECT_ERROR(std::invalid_argument, eval({{"strategy", strategy}}, "2", "3", modulus), "wrong shape");
    }
    EXPECT_EQ(eval({{"strategy", strategy}}, "2", "3", "ffffffffffffffff00000001"), "8");
    EXPECT_ERROR(plugin::Skip, open({{"strategy", strategy}, {"shape", "odd"}}), "use shape=diminished");
    EXPECT_ERROR(plugin::Skip, open({{"strategy", strategy}, {"delta", 4}}), "use more bits");
    EXPECT_ERROR(plugin::Skip, open({{"strategy", strategy}, {"bits", 224}, {"digit_bits", "64"}}),
                 "whole digits");
  }
}

TEST_F(Modexp, AMalformedLineNamesItsField) {
  EXPECT_ERROR(std::invalid_argument, eval({{"strategy", "tuned"}}, "2", "-3", "7"), "exponent");
  EXPECT_ERROR(std::invalid_argument, study_.eval(complete({{"strategy", "tuned"}}), {{"base", "2"}}),
               "exponent");
}

TEST_F(Modexp, EveryStrategyGetsTheSameBasesAndExponents) {
  const std::vector<Problem> odd = measured_problems({.strategy = "montgomery", .exponent_bits = 160}, 7, 3);
  const std::vector<Problem> diminished = measured_problems({.strategy = "dr", .exponent_bits = 160}, 7, 3);
  for (size_t index = 0; index < odd.size(); ++index) {
    EXPECT_EQ(odd[index].base, diminished[index].base);
    EXPECT_EQ(odd[index].exponent, diminished[index].exponent);
    EXPECT_EQ(bit_length(odd[index].exponent), 160U);
    EXPECT_EQ(bit_length(odd[index].modulus), 512U);
    EXPECT_THROW(operands_for(odd[index], {Form::Diminished, 32, 2}), std::invalid_argument);
    EXPECT_NO_THROW(operands_for(diminished[index], {Form::Diminished, 32, 2}));
  }
  EXPECT_NE(odd[0].base, odd[1].base);
}

TEST_F(Modexp, EveryStrategyIsTimedOnSeveralThreads) {
  for (const Point& variant : variants()) {
    if (!variant.contains("target") && !variant.contains("digit_bits")) {
      const std::vector<Reading> readings = open(overridden(variant, {{"threads", 3}}))->sample(0);
      EXPECT_EQ(readings.at(0).metric, "time");
      EXPECT_DOUBLE_EQ(readings.at(0).value * readings.at(1).value, 1);
    }
  }
}

TEST_F(Modexp, ThePortableFallbackCanBeForced) {
  setenv("MULBENCH_PORTABLE", "1", 1);
  EXPECT_EQ(open({{"strategy", "tuned"}})->environment().at("code_path"), "portable");
  EXPECT_ERROR(plugin::Skip, open({{"strategy", "tuned"}, {"code_path", "mulx"}}), "MULBENCH_PORTABLE=1");
  unsetenv("MULBENCH_PORTABLE");
}

TEST_F(Modexp, AWrongAnswerIsKeptWithItsInput) {
  try {
    check_answer({{4}, {13}, {0xf1, 1}}, {1});
    FAIL() << "the answer was accepted";
  } catch (const plugin::WrongResult& wrong) {
    EXPECT_EQ(
        wrong.evidence,
        (Facts{{"base", "4"}, {"exponent", "d"}, {"modulus", "1f1"}, {"expected", "1bd"}, {"result", "1"}}));
  }
}

TEST_F(Modexp, TheExactClaimsHoldButForMoritaYangsFormulaAndTheTextsDr) {
  mulbench::Run run = plan_reproduction(description_, description_.literature.papers.at(0), 1);
  for (PointResult& result : run.points) {
    for (const Reading& reading : study_.open(result.point, {1})->sample(0)) {
      result.measurements.push_back({reading.metric, reading.value, reading.origin});
    }
    result.status = Status::Ok;
  }
  for (const Claim& claim : description_.literature.claims) {
    const Verdict verdict = judge(claim, run).verdict;
    if (claim.metric == "time") {
      EXPECT_EQ(verdict, Verdict::Inconclusive) << claim.name;  // one sample has no interval
    } else {
      EXPECT_EQ(verdict, claim.name.starts_with("morita-yang: n(n+1)") || claim.name.starts_with("dr: ")
                             ? Verdict::Differs
                             : Verdict::Reproduced)
          << claim.name;
    }
  }
}

TEST_F(Modexp, ATraceHasTheStepsAndIsBounded) {
  const Point point = complete({{"strategy", "montgomery-cm"}, {"digit_bits", "8"}});
  const Json trace = study_.trace(point, {{"base", "4"}, {"exponent", "d"}, {"modulus", "1f1"}});
  EXPECT_EQ(trace.at("result"), "1bd");
  EXPECT_EQ(trace.at("steps").front().at("call"), "pair");
  EXPECT_EQ(trace.at("steps").back().at("digits"), Json({0xbd, 1, 0, 0}));
  const std::string ones(512, 'f');
  EXPECT_ERROR(std::invalid_argument,
               study_.trace(point, {{"base", "4"}, {"exponent", ones}, {"modulus", ones}}), "too long");
}

}  // namespace

}  // namespace mulbench::modexp
