#include <algorithm>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "engine/lesson/playback.h"
#include "engine/sweep/sweep.h"
#include "plugins/rainbow/oracle/field.h"
#include "plugins/rainbow/study.h"
#include "tests/engine/lesson/lesson_checks.h"

namespace mulbench::rainbow {
namespace {

using namespace lesson::test;
using lesson::Trace;

int key_steps(const Trace& trace, const std::string& title) {
  return static_cast<int>(std::ranges::count(trace.steps, title, &lesson::Step::key));
}

// The bytes that a view's cells show at the end. A blank cell is zero.
Bytes last_bytes(const Trace& trace, const std::string& title) {
  const auto view =
      static_cast<int>(std::ranges::find(trace.views, title, &lesson::View::title) - trace.views.begin());
  const lesson::Playback playback(trace);
  Bytes bytes;
  for (int cell = 0; cell < std::ssize(trace.views.at(view).cells); ++cell) {
    bytes.push_back(std::stoi("0" + playback.look({view, cell}, playback.last_step()).text, nullptr, 16));
  }
  return bytes;
}

// What a student would check by hand: the variables on the screen solve the equations on the screen.
void expect_solved(const Trace& trace) {
  Bytes factors = last_bytes(trace, "The variables");
  factors.insert(factors.begin(), 1);
  const Bytes coefficients = last_bytes(trace, "The secret equations, in two layers");
  auto coefficient = coefficients.begin();
  for (const uint8_t wanted : last_bytes(trace, "What each equation must give")) {
    uint8_t sum = 0;
    for (size_t high = 0; high < factors.size(); ++high) {
      for (size_t low = 0; low <= high; ++low) {
        sum ^= product(*coefficient++, product(factors[low], factors[high]));
      }
    }
    EXPECT_EQ(sum, wanted);
  }
  EXPECT_TRUE(coefficient == coefficients.end());
}

TEST(RainbowLesson, IsSoundAndSignsAsRunDoes) {
  RainbowStudy study;
  int on_the_chip = 0;
  for (const Trace& trace : expect_sound_lesson(study)) {
    if (!trace.point.empty()) {
      expect_matches_run(study, trace);
      ++on_the_chip;
    }
  }
  EXPECT_EQ(on_the_chip, 4);
}

TEST(RainbowLesson, VerifiesAsEvalAndRunDo) {
  RainbowStudy study;
  const auto check = [&](const char* strategy, const char* layout, const char* size) {
    SCOPED_TRACE(fmt::format("{} {} {}", strategy, layout, size));
    const Trace trace =
        trace_of(study, "chip", strategy, {{"operation", "verify"}, {"layout", layout}, {"size", size}});
    expect_well_formed(trace);
    expect_matches_eval(study, trace);
    expect_matches_run(study, trace);
  };
  for (const char* strategy : kStrategyNames) {
    for (const char* layout : kLayoutNames) {
      check(strategy, layout, "small");
    }
  }
  check("tuned", "by-monomial", "ic");
}

TEST(RainbowLesson, SignsWithThePapersParametersAsEvalAndRunDo) {
  RainbowStudy study;
  const Trace trace = trace_of(study, "chip", "tuned", {{"size", "ic"}});
  expect_well_formed(trace);
  expect_matches_eval(study, trace);
  expect_matches_run(study, trace);
}

TEST(RainbowLesson, TheFlashMapAddsUpToTheImageThatRuns) {
  RainbowStudy study;
  for (const char* operation : {"sign", "verify"}) {
    Trace trace = trace_of(study, "flash", "tuned", {{"operation", operation}});
    expect_well_formed(trace);
    trace.point = {{"operation", operation}, {"strategy", "tuned"}};
    expect_matches_run(study, trace);
  }
}

TEST(RainbowLesson, TheToyEquationsHoldAlsoAfterASingularSystem) {
  RainbowStudy study;
  expect_solved(trace_of(study, "sign", "signer", {{"oil", 2}}));
  const Trace first_time = trace_of(study, "sign", "signer");
  expect_solved(first_time);
  EXPECT_EQ(key_steps(first_time, "A singular system"), 0);
  const Trace retried = trace_of(study, "sign", "signer", {}, {{"message", "Pay Bob 76 coins"}});
  expect_well_formed(retried);
  expect_solved(retried);
  EXPECT_EQ(key_steps(retried, "A singular system"), 1);
}

TEST(RainbowLesson, OnlyTheGenuineSignatureIsValid) {
  RainbowStudy study;
  EXPECT_EQ(trace_of(study, "verify", "genuine").result.at("valid"), "true");
  EXPECT_EQ(trace_of(study, "verify", "changed-signature").result.at("valid"), "false");
  EXPECT_EQ(trace_of(study, "verify", "changed-message").result.at("valid"), "false");
}

TEST(RainbowLesson, ThreeWaysGiveOneProductAndOnlyTheTowerTakesOneTime) {
  RainbowStudy study;
  for (const std::string strategy : {"subfield", "full-table", "log-table"}) {
    const Trace usual = trace_of(study, "product", strategy);
    const Trace zero = trace_of(study, "product", strategy, {}, {{"a", "0"}, {"b", "ff"}});
    expect_well_formed(zero);
    EXPECT_EQ(usual.result.at("product"), "0d");
    EXPECT_EQ(zero.result.at("product"), "00");
    if (strategy != "full-table") {
      EXPECT_EQ(usual.steps.back().counts == zero.steps.back().counts, strategy == "subfield");
    }
  }
}

TEST(RainbowLesson, RefusesBadOperandsWithTheReason) {
  RainbowStudy study;
  expect_refused(study, "product", "b", "100", "more than a byte");
  expect_refused(study, "chip", "key_seed", "abcd", "must be 32 bytes, not 2");
  expect_refused(study, "sign", "message", std::string(201, 'x'), "longer than 200");
}

TEST(RainbowLesson, ExplainsEveryPoint) {
  RainbowStudy study;
  const lesson::Outline outline = lesson::ask_outline(channel_to(study));
  for (const char* target : {kChip, "cpu"}) {
    for (const char* operation : {"sign", "verify"}) {
      for (const char* strategy : kStrategyNames) {
        const Point point = with_defaults(
            study.describe(), {{"target", target}, {"operation", operation}, {"strategy", strategy}});
        const lesson::Selection selection = nearest_selection(outline, point);
        EXPECT_EQ(selection.chapter, "chip");
        EXPECT_EQ(std::ranges::count(selection.sides, strategy), 1);
        EXPECT_EQ(to_string(selection.settings.at("operation")), operation);
        EXPECT_NE(selection.note.find("parameters=small in place of ic"), std::string::npos);
      }
    }
  }
}

}  // namespace
}  // namespace mulbench::rainbow
