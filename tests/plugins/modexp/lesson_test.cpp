
#include <gmock/gmock.h>

#include "engine/hex.h"
#include "engine/lesson/playback.h"
#include "plugins/modexp/inputs.h"
#include "plugins/modexp/study.h"
#include "tests/engine/lesson/lesson_checks.h"

namespace mulbench::modexp {
namespace {

using lesson::Trace;
using namespace lesson::test;

int64_t total(const Trace& trace, const std::string& label) {
  const auto counter = std::ranges::find(trace.counters, label, &lesson::Counter::label);
  return trace.steps.back().counts.at(counter - trace.counters.begin());
}

Facts operands_of(const Problem& problem) {
  return {{"base", hex_of_integer(problem.base)},
          {"exponent", hex_of_integer(problem.exponent)},
          {"modulus", hex_of_integer(problem.modulus)}};
}

// One row of the grid of integers, as it reads at a step.
uint64_t shown(const Trace& trace, const lesson::Playback& playback, int step, const std::string& row) {
  constexpr int kIntegers = 1;
  const lesson::View& view = trace.views.at(kIntegers);
  std::string hex;
  for (int cell = 0; cell < std::ssize(view.cells); ++cell) {
    if (view.row_labels.at(view.cells[cell].area.y) == row) {
      hex.insert(0, playback.look({kIntegers, cell}, step).text);
    }
  }
  return hex.empty() ? 0 : std::stoull(hex, nullptr, 16);
}

TEST(ModexpLesson, IsSound) {
  ModexpStudy study;
  EXPECT_EQ(expect_sound_lesson(study).size(), 22U);
}

TEST(ModexpLesson, CountsWhatRunCounts) {
  ModexpStudy study;
  for (const lesson::Outline outline = lesson_outline();
       const lesson::Chapter& chapter : std::span(outline.chapters).subspan(1)) {
    for (const lesson::Variant& variant : chapter.variants) {
      SCOPED_TRACE(chapter.name + ", " + variant.name);
      const Settings settings{.strategy = variant.name, .bits = 128, .exponent_bits = 4, .digit_bits = 8};
      const Problem problem = measured_problems(settings, 1, 1).front();
      const Trace trace = trace_of(study, chapter.name, variant.name, {}, operands_of(problem));
      expect_matches_eval(study, trace);
      if (settings.method() != nullptr) {
        expect_matches_run(study, trace);
      }
    }
  }
}

TEST(ModexpLesson, TakesOperandsOfEveryShape) {
  ModexpStudy study;
  const std::vector<Facts> cases{{{"base", "4"}, {"exponent", "d"}, {"modulus", "1f1"}},
                                 {{"base", "0"}, {"exponent", "1"}, {"modulus", "3"}},
                                 {{"base", "ffffff"}, {"exponent", "10"}, {"modulus", "ffffff"}},
                                 {{"base", "fffffe"}, {"exponent", "3"}, {"modulus", "ffffff"}}};
  for (const lesson::Outline outline = lesson_outline();
       const lesson::Chapter& chapter : std::span(outline.chapters).subspan(1)) {
    for (const lesson::Variant& variant : chapter.variants) {
      for (const Facts& operands : cases) {
        if (!variant.name.starts_with("dr") || operands.at("modulus").starts_with("ffff")) {
          SCOPED_TRACE(chapter.name + ", " + variant.name + ", " + operands.at("base"));
          const Trace trace = trace_of(study, chapter.name, variant.name, {}, operands);
          expect_well_formed(trace);
          expect_matches_eval(study, trace);
        }
      }
    }
  }
  for (const char* exponent : {"ffffffff", "7ffffff", "80000000"}) {
    expect_well_formed(trace_of(study, "bits", "tuned", {}, {{"exponent", exponent}}));
    expect_well_formed(trace_of(study, "bits", "montgomery", {}, {{"exponent", exponent}}));
  }
}

// In each row of a pair, the sum on show must grow by the integer on show times the digit in focus.
TEST(ModexpLesson, LightsTheDigitThatARowMultipliesBy) {
  ModexpStudy study;
  for (const char* variant : {"montgomery-cm", "dr-cm"}) {
    const Trace trace = trace_of(study, "shared", variant);
    const lesson::Playback playback(trace);
    int rows = 0;
    for (int step = 1; step <= playback.last_step(); ++step) {
      const std::string& caption = trace.steps[step].caption;
      if (caption.find(" gains ") == 1) {
        const std::string sum = caption.substr(0, 1);
        const uint64_t digit =
            std::stoull(playback.look(trace.steps[step].focus.back(), step).text, nullptr, 16);
        const char* multiplicand = caption.find("T times") != std::string::npos   ? "T"
                                   : caption.find("S times") != std::string::npos ? "S"
                                                                                  : "C";
        EXPECT_EQ(shown(trace, playback, step, sum) - shown(trace, playback, step - 1, sum),
                  digit * shown(trace, playback, step, multiplicand))
            << variant << ": " << caption;
        ++rows;
      }
    }
    EXPECT_GE(rows, 3 * 12);
  }
}

TEST(ModexpLesson, ShowsWhatSharingAndWindowsSave) {
  ModexpStudy study;
  const Trace plain = trace_of(study, "shared", "montgomery");
  const Trace shared = trace_of(study, "shared", "montgomery-cm");
  EXPECT_EQ(total(plain, "Digit products") - total(shared, "Digit products"),
            total(plain, "To reduce") - total(shared, "To reduce"));
  EXPECT_LT(total(shared, "Digit products"), total(plain, "Digit products"));
  EXPECT_EQ(total(plain, "Scratch bytes"), 6 + 2);
  EXPECT_EQ(total(shared, "Scratch bytes"), 3 * 6 + 4);
  // db36 has ten ones, in five windows. Both take one more product to leave Montgomery's form.
  EXPECT_EQ(total(trace_of(study, "bits", "montgomery"), "Multiplications"), 10 + 1);
  EXPECT_EQ(total(trace_of(study, "bits", "tuned"), "Multiplications"), 1 + 4 + 1);
}

TEST(ModexpLesson, RefusesBadOperandsByName) {
  ModexpStudy study;
  expect_refused(study, "bits", "exponent", "0", "zero");
  expect_refused(study, "bits", "exponent", "100000000", "33 bits");
  expect_refused(study, "bits", "modulus", "100", "odd");
  expect_refused(study, "product", "modulus", "0", "at least 2");
  expect_refused(study, "product", "modulus", std::string(33, '1'), "129 bits");
  expect_refused(study, "product", "base", "xyz", "");
  EXPECT_THAT([&] { trace_of(study, "fold", "dr", {}, {{"modulus", "c5a3e9174db7"}}); },
              testing::ThrowsMessage<lesson::BadOperand>(testing::HasSubstr("ff ff")));
}

TEST(ModexpLesson, ShowsTheLastRemainderOfAMethodThatWorksModuloAMultiple) {
  ModexpStudy study;
  for (const char* chapter : {"bits", "product"}) {
    const lesson::Trace trace =
        trace_of(study, chapter, "classical", {}, {{"base", "4"}, {"exponent", "d"}, {"modulus", "1f1"}});
    const lesson::Step& step = trace.steps.at(trace.steps.size() - 2);
    EXPECT_THAT(step.caption, testing::EndsWith("left C = 0xe100. Its remainder by N is 0x1bd."));
    EXPECT_TRUE(std::ranges::any_of(
        step.changes, [](const lesson::Change& each) { return each.look.text.ends_with("bd"); }));
  }
}

TEST(ModexpLesson, ExplainsEveryPoint) {
  const StudyDescription study = ModexpStudy().describe();
  const Facts chapters{{"tuned", "bits"},
                       {"openssl", "bits"},
                       {"gmp", "bits"},
                       {"dr", "fold"},
                       {"montgomery-cm", "shared"},
                       {"dr-cm", "shared"},
                       {"tuned-constant-time", "bits"},
                       {"tuned-batch", "bits"},
                       {"openssl-pair", "bits"}};
  for (const Choice& target : study.axis("target").choices) {
    for (const Choice& choice : study.axis("strategy").choices) {
      const std::string& strategy = choice.name;
      const lesson::Selection selection = lesson::nearest_selection(
          lesson_outline(),
          {{"target", target.name}, {"strategy", strategy}, {"bits", 1024}, {"digit_bits", "32"}});
      EXPECT_EQ(selection.chapter, chapters.contains(strategy) ? chapters.at(strategy) : "product")
          << strategy;
      EXPECT_THAT(selection.sides, testing::Contains(selection.chapter == "bits" ? "tuned" : strategy));
      EXPECT_THAT(selection.note, testing::HasSubstr("bits=48"));
    }
  }
}

}  // namespace
}  // namespace mulbench::modexp
