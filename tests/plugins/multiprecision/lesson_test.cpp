// The Squaring lesson agrees with eval and run, and what it reads from a run is what the generators meant.
#include <gmock/gmock.h>

#include "engine/lesson/playback.h"
#include "plugins/multiprecision/lesson/captions.h"
#include "plugins/multiprecision/study.h"
#include "tests/engine/lesson/lesson_checks.h"

namespace mulbench::multiprecision {
namespace {

using namespace lesson::test;
using lesson::Trace;

Story story_of(const std::string& strategy, const Operands& operands) {
  const Point point{{"operation", operands.b.empty() ? "square" : "multiply"},
                    {"strategy", strategy},
                    {"bits", 8 * std::ssize(operands.a)},
                    {"block_width", 6},
                    {"levels", 1}};
  return story_of(watch_run(point, avr::chip_named("atmega128"), operands));
}

// How many cells of a view have each role at a step.
std::map<std::string, int> roles_in(const Trace& trace, int view, int step) {
  const lesson::Playback playback(trace);
  std::map<std::string, int> roles;
  for (int cell = 0; cell < std::ssize(trace.views[view].cells); ++cell) {
    ++roles[playback.look({view, cell}, step).role];
  }
  return roles;
}

int step_titled(const Trace& trace, const std::string& title) {
  return static_cast<int>(std::ranges::find(trace.steps, title, &lesson::Step::key) - trace.steps.begin());
}

TEST(SquaringLesson, EveryVariantEndsAsEvalAndRunDo) {
  MultiprecisionStudy study;
  std::vector<Trace> traces = expect_sound_lesson(study);
  std::erase_if(traces, [](const Trace& trace) { return trace.point.empty(); });
  EXPECT_EQ(traces.size(), 8 + 4 + 7);
  for (const Trace& trace : traces) {
    expect_matches_run(study, trace);
  }
}

TEST(SquaringLesson, EveryStrategyMultipliesDecimalNumbersOfEveryLength) {
  MultiprecisionStudy study;
  for (const char* strategy : {"schoolbook", "comba", "karatsuba", "toom-3"}) {
    for (int64_t a = 99; a < 100'000'000; a = 10 * a + 9) {
      for (const int64_t b : {int64_t{10}, a / 7, a}) {
        const Trace trace =
            trace_of(study, "splitting", strategy, {}, {{"a", std::to_string(a)}, {"b", std::to_string(b)}});
        expect_well_formed(trace);
        EXPECT_EQ(trace.result.at("result"), std::to_string(a * b));
      }
    }
  }
  for (const auto& [strategy, products] : {std::pair{"comba", 64}, {"karatsuba", 27}, {"toom-3", 25}}) {
    EXPECT_EQ(trace_of(study, "splitting", strategy).steps.back().counts.front(), products);
  }
}

TEST(SquaringLesson, TheTrackerFindsTheBranchWhicheverWayItGoes) {
  MultiprecisionStudy study;
  for (const char* key : {"4", "5"}) {
    EXPECT_EQ(trace_of(study, "leak", "branching", {}, {{"key", key}}).steps.back().counts.back(), 1);
    EXPECT_EQ(trace_of(study, "leak", "masked", {}, {{"key", key}}).steps.back().counts,
              (std::vector<int64_t>{13, 0}));
  }
}

TEST(SquaringLesson, SoDoOtherSizesChipsAndOperands) {
  MultiprecisionStudy study;
  for (const Trace& trace :
       {trace_of(study, "square", "tuned", {{"bits", 160}, {"target", "atxmega256a3bu"}}),
        trace_of(study, "additions", "tuned", {{"bits", 128}}),
        trace_of(study, "multiply", "karatsuba", {{"bits", 96}, {"target", "atmega2560"}}),
        trace_of(study, "multiply", "tuned", {{"bits", 160}}, {{"b", std::string(40, 'f')}}),
        trace_of(study, "square", "lazy-doubling", {{"bits", 32}}, {{"a", "0"}})}) {
    expect_well_formed(trace);
    expect_matches_eval(study, trace);
    expect_matches_run(study, trace);
  }
}

TEST(SquaringLesson, RefusesABadOperandWithTheReason) {
  MultiprecisionStudy study;
  expect_refused(study, "square", "a", "12g", "hex");
  expect_refused(study, "square", "a", "", "hex");
  expect_refused(study, "multiply", "b", "1" + std::string(16, '0'), "at most 16 hex digits");
}

TEST(SquaringLesson, EachBrickHoldsTheProductOfItsTwoBytes) {
  const Operands operands{{2, 3, 5, 7, 11, 13, 17, 19}, {23, 29, 31, 37, 41, 43, 47, 53}};
  for (const char* strategy : {"schoolbook", "comba", "hybrid", "carry-catcher", "operand-caching"}) {
    const Story story = story_of(strategy, operands);
    std::set<int> products;
    for (int index = 0; index < story.length(); ++index) {
      if (story.multiplies_at(index)) {
        const Brick brick = story.bricks[story.meanings[index].product].value();
        const Registers& after = story.run.executed[index].after;
        EXPECT_EQ(after[0] + 256 * after[1], operands.a[brick.row] * operands.b[brick.column]) << strategy;
        products.insert(after[0] + 256 * after[1]);
      }
    }
    EXPECT_EQ(products.size(), 64) << strategy;
  }
  const Bricks bricks = story_of("karatsuba", operands).bricks;
  EXPECT_EQ(bricks.size(), 48);
  EXPECT_EQ(std::ranges::count_if(bricks, [](const auto& brick) { return brick.value().is_derived; }), 16);
}

TEST(SquaringLesson, EveryProductOfTheTunedKernelHasABrickOfItsOwn) {
  for (const size_t bytes : {4, 8, 12, 16, 20}) {
    for (const Bytes& b : {Bytes(), Bytes(bytes, 0xb5)}) {
      std::set<std::pair<int, int>> places;
      const Bricks bricks = story_of("tuned", {Bytes(bytes, 0xe7), b}).bricks;
      for (const std::optional<Brick>& brick : bricks) {
        ASSERT_TRUE(brick) << bytes;
        places.emplace(brick->row, brick->column);
      }
      EXPECT_EQ(places.size(), bricks.size()) << bytes << " bytes by " << b.size();
    }
  }
}

TEST(SquaringLesson, LazyDoublingDropsTheSecondAdditionOfEachCrossProduct) {
  const Operands operands{Bytes(8, 0xff), {}};
  const Story twice = story_of("carry-catcher", operands);
  const Story once = story_of("lazy-doubling", operands);
  EXPECT_EQ(twice.count(Purpose::AddsProductAgain, 0, twice.length() - 1), 28 * 3);
  EXPECT_EQ(twice.count(Purpose::Doubles, 0, twice.length() - 1), 0);
  EXPECT_EQ(once.count(Purpose::AddsProductAgain, 0, once.length() - 1), 0);
  EXPECT_EQ(once.count(Purpose::Doubles, 0, once.length() - 1),
            4 * 5);  // four blocks, each with its overflow
}

TEST(SquaringLesson, ColoursTheDiamondAndTheRegistersByRole) {
  MultiprecisionStudy study;
  const Trace catcher = trace_of(study, "square", "carry-catcher");
  auto diamond = roles_in(catcher, 0, step_titled(catcher, "The result"));
  EXPECT_EQ(diamond["again"], 28);
  EXPECT_EQ(diamond["square"], 8);
  EXPECT_EQ(diamond["skipped"], 28);
  EXPECT_EQ(diamond["final"], 16);
  auto registers = roles_in(catcher, 2, step_titled(catcher, "A carry is caught"));
  EXPECT_EQ(registers["catcher"], 7);
  EXPECT_EQ(registers["sum"], 8);
  EXPECT_EQ(registers["operand"], 4);
  // The top byte of Comba's sum takes only carries at first, and is no catcher.
  const Trace comba = trace_of(study, "square", "comba");
  EXPECT_EQ(step_titled(comba, "A carry is caught"), std::ssize(comba.steps));
}

}  // namespace
}  // namespace mulbench::multiprecision
