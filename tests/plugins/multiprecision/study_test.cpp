// The study as the worker sees it: its description, what it skips, eval and trace.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/json.h"
#include "engine/run/description_check.h"
#include "engine/sweep/sweep.h"
#include "tests/plugins/multiprecision/points.h"

namespace mulbench::multiprecision {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(PublishedData, EveryRowAgreesWithTheDescription) {
  const StudyDescription study = MultiprecisionStudy().describe();
  EXPECT_THAT(inconsistencies(study), testing::IsEmpty());
  EXPECT_EQ(study.literature.figures.size(), 67);
  EXPECT_EQ(study.literature.claims.size(), 34);
}

// Guards the transcription: in blocks of 32 bits each row of Table 2 is a quadratic, and Table 1 adds up to
// it.
TEST(PublishedData, ThePapersTablesAgreeWithEachOther) {
  std::map<std::string, double> table1_cycles;
  for (const Figure& figure : MultiprecisionStudy().describe().literature.figures) {
    if (figure.source == "Table 2") {
      const int64_t n = plugin::integer_at(figure.point, "bits") / 32;
      const bool lazy = plugin::name_at(figure.point, "strategy") == "lazy-doubling";
      EXPECT_EQ(figure.value, lazy ? 48 * n * n + 90 * n - 2 : 72 * n * n + 52 * n + 5);
    } else if (figure.source == "Table 1") {
      const bool two_cycles = figure.metric == "mul" || figure.metric == "load" || figure.metric == "store";
      table1_cycles[plugin::name_at(figure.point, "strategy")] += figure.value * (two_cycles ? 2 : 1);
    }
  }
  EXPECT_EQ(table1_cycles, (std::map<std::string, double>{{"carry-catcher", 2065}, {"lazy-doubling", 1648}}));
}

TEST(MultiprecisionDefaults, SquareWithEveryStrategyAtThePapersSizes) {
  const StudyDescription study = MultiprecisionStudy().describe();
  std::vector<Point> expected;
  for (const Strategy& strategy : strategies()) {
    for (const int bits : {64, 128, 160, 256, 320}) {
      expected.push_back(point_of("square", strategy.name, bits));
    }
  }
  EXPECT_EQ(expand(study, {study.id}), expected);
}

TEST(MultiprecisionSkips, GiveTheReasonAndTheRemedy) {
  const auto opening = [](const Point& point) { return [point] { MultiprecisionStudy().open(point, {}); }; };
  EXPECT_THAT(opening(point_of("multiply", "lazy-doubling", 64)),
              ThrowsMessage<plugin::Skip>(HasSubstr("operation=square")));
  EXPECT_THAT(
      opening(point_of("square", "comba", 1024, "atmega328p")),
      ThrowsMessage<plugin::Skip>(ContainsRegex("takes 15[0-9]{4} bytes and the atmega328p has 32768")));
  EXPECT_THAT(opening(overridden(point_of("square", "karatsuba", 160), {{"levels", 3}})),
              ThrowsMessage<plugin::Skip>(HasSubstr("levels=2")));
}

TEST(MultiprecisionOrigins, XmegaCyclesAreModelled) {
  const auto mega = readings_at(point_of("square", "comba", 64));
  const auto xmega = readings_at(point_of("square", "comba", 64, "atxmega256a3bu"));
  EXPECT_EQ(mega.at("cycles").origin, Origin::Simulated);
  EXPECT_EQ(xmega.at("cycles").origin, Origin::Modelled);
  EXPECT_EQ(xmega.at("mul").origin, Origin::Simulated);
  EXPECT_EQ(xmega.at("flash").origin, Origin::Static);
}

TEST(MultiprecisionEval, TakesAnyHexAndFindsTheSize) {
  MultiprecisionStudy study;
  Point point = point_of("multiply", "tuned", 32);
  EXPECT_EQ(study.eval(point, {{"a", "0xFFFFFFFF"}, {"b", "00000000002"}})["result"], "1fffffffe");
  EXPECT_EQ(study.eval(point, {{"a", "0"}, {"b", "5"}})["result"], "0");
  point.erase("bits");
  EXPECT_EQ(study.eval(point, {{"a", "3"}, {"b", "1" + std::string(100, '0')}})["result"],
            "3" + std::string(100, '0'));
}

TEST(MultiprecisionEval, RefusesBadOperandsWithTheReason) {
  const auto evaluating = [](const Json& input) {
    return [input] { MultiprecisionStudy().eval(point_of("multiply", "comba", 32), input); };
  };
  const auto refused = [](const char* reason) {
    return ThrowsMessage<std::invalid_argument>(HasSubstr(reason));
  };
  EXPECT_THAT(evaluating({{"a", "1"}}), refused("needs \"b\""));
  EXPECT_THAT(evaluating({{"a", 1}, {"b", "1"}}), refused("needs \"a\""));
  EXPECT_THAT(evaluating({{"a", "1"}, {"b", "100000000"}}), refused("b does not fit in 32 bits"));
  for (const char* text : {"", "0x", "-1", "1 2", "xyz"}) {
    EXPECT_THAT(evaluating({{"a", text}, {"b", "1"}}), refused("a is not an unsigned integer in hex"));
  }
}

TEST(MultiprecisionTrace, EndsWithTheResultAndCyclesOfTheRun) {
  const Point point = point_of("square", "lazy-doubling", 64);
  const Json trace = MultiprecisionStudy().trace(point, {{"a", "100000001"}});
  EXPECT_EQ(trace["result"], "10000000200000001");
  EXPECT_EQ(trace["steps"].back()["cycles"], readings_at(point).at("cycles").value);
  EXPECT_EQ(std::ranges::count_if(trace["steps"], [](const Json& step) { return step.contains("product"); }),
            36);
}

}  // namespace
}  // namespace mulbench::multiprecision
