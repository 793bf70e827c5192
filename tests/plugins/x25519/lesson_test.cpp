
#include <gmock/gmock.h>

#include "engine/gpu/batch_kernel.h"
#include "engine/lesson/playback.h"
#include "plugins/x25519/cpu/words.h"
#include "plugins/x25519/gpu/gpu_target.h"
#include "plugins/x25519/inputs.h"
#include "plugins/x25519/lesson/host_kernels.h"
#include "plugins/x25519/oracle.h"
#include "plugins/x25519/study.h"
#include "tests/engine/lesson/lesson_checks.h"

namespace mulbench::x25519 {
namespace {

using lesson::Trace;
using namespace lesson::test;

Facts operands_of(const Input& input) {
  return {{"scalar", to_rfc_hex(input.first)}, {"u", to_rfc_hex(input.second)}};
}

// The one that a batch of one runs.
Facts first_measured_input() {
  return operands_of(typical_scalar_inputs(1, 1).front());
}

std::vector<std::string> last_texts(const Trace& trace, int view) {
  const lesson::Playback playback(trace);
  std::vector<std::string> texts;
  texts.reserve(trace.views.at(view).cells.size());
  for (int cell = 0; cell < std::ssize(trace.views[view].cells); ++cell) {
    texts.push_back(playback.look({view, cell}, playback.last_step()).text);
  }
  return texts;
}

TEST(X25519Lesson, IsSound) {
  X25519Study study;
  for (const lesson::Chapter& chapter : lesson_outline().chapters) {
    for (const lesson::Variant& variant : chapter.variants) {
      SCOPED_TRACE(chapter.name + ", " + variant.name);
      Trace trace = trace_of(study, chapter.name, variant.name);
      expect_well_formed(trace);
      if (chapter.is_warm_up) {
        continue;
      }
      if (trace.point.at("target") != Value("cpu")) {  // OpenCL has its own test
        trace.point = overridden(trace.point, {{"target", "cpu"}, {"strategy", "serial"}, {"threads", 1}});
      }
      expect_matches_eval(study, trace);
    }
    for (const lesson::Operand& operand : chapter.operands) {
      expect_refused(study, chapter.name, operand.name, "not hex", "");
    }
  }
}

TEST(X25519Lesson, CountsWhatRunCountsOnTheHost) {
  X25519Study study;
  for (const char* inversion : {"fermat", "euclid"}) {
    expect_matches_run(
        study, trace_of(study, "ladder", "serial", {{"inversion", inversion}}, first_measured_input()));
  }
  for (const char* strategy : {"double-and-add", "sliding-window", "wnaf", "serial"}) {
    SCOPED_TRACE(strategy);
    expect_matches_run(study, trace_of(study, "leak", strategy, {}, first_measured_input()));
  }
}

TEST(X25519Lesson, MatchesTheKernelsOnOpenCl) {
  if (const Requirement device = gpu::target_requirement("opencl", {}); !device.found) {
    GTEST_SKIP() << device.detail;
  }
  X25519Study study;
  for (const char* strategy : {"serial", "four-lane"}) {
    const Trace trace = trace_of(study, "step", strategy, {}, first_measured_input());
    expect_matches_eval(study, trace);
    expect_matches_run(study, trace);
  }
  for (const char* strategy : {"serial", "ten-lane"}) {
    expect_matches_eval(study, trace_of(study, "multiply", strategy));
  }
}

TEST(X25519Lesson, AliceAndBobReachTheSecretOfTheRfc) {
  X25519Study study;
  for (const char* party : {"Alice", "Bob"}) {
    EXPECT_EQ(last_texts(trace_of(study, "exchange", party), 1).back(),
              "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742");
  }
}

TEST(X25519Lesson, DoubleAndAddLeaksTheKeyAndTheLadderDoesNot) {
  constexpr int kHeard = 0;
  constexpr int kNotes = 1;
  constexpr int kKeys = 2;
  X25519Study study;
  const std::vector<std::string> usual_ladder = last_texts(trace_of(study, "leak", "serial"), kHeard);
  for (const Input& input : typical_scalar_inputs(2, 7)) {
    const Words key = clamped_scalar(input.first);
    const Facts operands = operands_of(input);
    EXPECT_EQ(last_texts(trace_of(study, "leak", "double-and-add", {}, operands), kKeys).at(1),
              to_integer_hex(bytes_of(key)));
    EXPECT_EQ(last_texts(trace_of(study, "leak", "serial", {}, operands), kHeard), usual_ladder);

    const std::vector<std::string> notes =
        last_texts(trace_of(study, "leak", "sliding-window", {}, operands), kNotes);
    for (int cell = 0; cell < 256; ++cell) {
      EXPECT_THAT(notes[cell], testing::AnyOf("?", std::to_string(bit_of(key, 255 - cell))));
    }
    EXPECT_THAT(notes, testing::Contains("?").Times(testing::Lt(200)));
  }
}

TEST(X25519Lesson, BothLaddersShowTheLowerPoint) {
  X25519Study study;
  for (const char* strategy : {"serial", "tuned"}) {
    const std::vector<std::string> lower = last_texts(trace_of(study, "ladder", strategy), 2);
    EXPECT_EQ(expected_field_product({from_integer_hex(lower.at(2)), from_integer_hex(lower.at(1))}),
              from_integer_hex(lower.at(0)));
  }
}

TEST(X25519Lesson, OneLaneAndFourMakeTheSameStep) {
  const Input input = typical_scalar_inputs(1, 3).front();
  const Words key = clamped_scalar(input.first);
  for (const int bit : {254, 253, 128, 0}) {
    const WatchedLadderStep one = watch_one_lane_step(input, bit);
    const WatchedLadderStep four = watch_four_lane_step(input, bit);
    EXPECT_EQ(one.after.size(), 4U);
    EXPECT_EQ(one.before, four.before);
    EXPECT_EQ(one.after, four.after);
    EXPECT_EQ(one.swapped, bit_of(key, bit) != bit_of(key, bit + 1));
    EXPECT_EQ(one.swapped, four.swapped);
    EXPECT_EQ(one.rounds.size(), 2U + 9 + 4 + 4);
    EXPECT_EQ(four.rounds.size(), 1U + 3 + 3 + 2);
  }
}

// With one limb of a and one of b set to 1, the only sum that is not zero holds that box's factor.
TEST(X25519Lesson, EachBoxHasTheFactorThatTheKernelUses) {
  X25519Study study;
  const auto limb = [](int index) {
    Words words{};
    insert_bits(words, (51 * index + 1) / 2, 1);
    return to_integer_hex(bytes_of(words));
  };
  for (const char* strategy : {"serial", "ten-lane"}) {
    for (const auto& [i, j] : {std::pair{2, 3}, {1, 7}, {4, 6}, {9, 3}}) {
      const Trace trace = trace_of(study, "multiply", strategy, {}, {{"a", limb(i)}, {"b", limb(j)}});
      const lesson::Playback playback(trace);
      const int row = (i + j) % 10;
      const lesson::Look& box = playback.look({0, 10 * row + i}, playback.last_step());
      EXPECT_EQ(box.text, "b" + std::to_string(j));
      EXPECT_EQ(std::stoi(last_texts(trace, 0).at(100 + row), nullptr, 16), std::stoi(box.role));
    }
  }
}

TEST(X25519Lesson, RefusesBadOperandsByName) {
  X25519Study study;
  expect_refused(study, "exchange", "bob", "abcd", "must have 32");
  expect_refused(study, "multiply", "a", std::string(65, '1'), "256 bits");
  expect_refused(study, "leak", "u", to_rfc_hex({2}), "twist");
  expect_refused(study, "leak", "u", to_rfc_hex({1}), "small order");
}

TEST(X25519Lesson, ExplainsEveryPoint) {
  const StudyDescription study = X25519Study().describe();
  const lesson::Outline outline = lesson_outline();
  const Facts chapters{{"four-lane", "step"},      {"dynamic", "step"},        {"ten-lane", "multiply"},
                       {"double-and-add", "leak"}, {"sliding-window", "leak"}, {"wnaf", "leak"}};
  for (const Choice& target : study.axis("target").choices) {
    for (const Choice& choice : study.axis("strategy").choices) {
      const std::string& strategy = choice.name;
      SCOPED_TRACE(target.name + ", " + strategy);
      Point point{{"target", target.name}, {"strategy", strategy}, {"operation", "scalar-multiply"}};
      const lesson::Selection selection = lesson::nearest_selection(outline, point);
      const char* usual = strategy == "serial" && target.name != "cpu" ? "step" : "ladder";
      EXPECT_EQ(selection.chapter, chapters.contains(strategy) ? chapters.at(strategy) : usual);
      const std::string side = strategy == "dynamic" ? "four-lane" : strategy;
      EXPECT_THAT(selection.sides,
                  testing::Contains(selection.chapter == "ladder" && strategy != "serial" ? "tuned" : side));
      point["operation"] = "field-multiply";
      if (strategy == "serial" || strategy.starts_with("tuned") || strategy.ends_with("-lane")) {
        EXPECT_EQ(lesson::nearest_selection(outline, point).chapter, "multiply");
      }
    }
  }
}

}  // namespace
}  // namespace mulbench::x25519
