// The lesson format: what travels, what is refused, how sides keep together, and that the checks can fail.
#include <gtest/gtest-spi.h>

#include "engine/json.h"
#include "engine/lesson/playback.h"
#include "engine/lesson/recorder.h"
#include "engine/lesson/timeline.h"
#include "tests/engine/lesson/lesson_checks.h"
#include "tests/engine/lesson/toy_lesson.h"
#include "tests/support/expect_error.h"

namespace mulbench::lesson::test {
namespace {

using testing::ElementsAre;

TEST(LessonChecks, PassASoundLesson) {
  ToyStudy study;
  const std::vector<Trace> traces = expect_sound_lesson(study);
  EXPECT_EQ(traces.size(), 4);
  for (const Trace& trace : traces) {
    expect_matches_run(study, trace);
  }
  expect_refused(study, "adding", "a", "100", "more than a byte");
}

TEST(LessonChecks, CatchAWrongResultCountOrCaption) {
  ToyStudy study;
  Trace trace = trace_of(study, "adding", "skip-zeros");
  trace.result["result"] = "1";
  ++trace.steps.back().counts.front();
  EXPECT_NONFATAL_FAILURE(expect_matches_eval(study, trace), "result");
  EXPECT_NONFATAL_FAILURE(expect_matches_run(study, trace), "additions");
  EXPECT_NONFATAL_FAILURE(expect_refused(study, "adding", "a", "ff", ""), "was taken");
  trace.views[1].area = trace.views[0].area;
  EXPECT_NONFATAL_FAILURE(expect_well_formed(trace), "overlap");
}

TEST(LessonProtocol, ExamplesFollowTheSettings) {
  ToyStudy study;
  EXPECT_EQ(trace_of(study, "adding", "always-add").input.at("b"), "65");
  EXPECT_EQ(trace_of(study, "adding", "always-add", {{"bits", 4}}).input.at("b"), "5");
  EXPECT_EQ(trace_of(study, "adding", "always-add", {}, {{"b", "2"}}).result.at("result"), "16e");
}

TEST(LessonProtocol, RefusesWhatTheOutlineLacks) {
  ToyStudy study;
  EXPECT_ERROR(UsageError, trace_of(study, "addin", "always-add"), "Did you mean 'adding'?");
  EXPECT_ERROR(UsageError, trace_of(study, "adding", "never"), "unknown variant");
  EXPECT_ERROR(UsageError, trace_of(study, "adding", "always-add", {{"bits", 5}}), "cannot show bits=5");
  EXPECT_ERROR(UsageError, trace_of(study, "adding", "always-add", {}, {{"c", "1"}}), "unknown operand");
  EXPECT_ERROR(std::invalid_argument, study.trace({}, {{"a", "1"}}), "needs \"lesson\"");
}

TEST(LessonProtocol, RefusesAMalformedReply) {
  ToyStudy study;
  const Chapter chapter = ask_outline(channel_to(study)).chapters.front();
  const auto spoiled = [&](const char* pointer, const Json& value) -> Channel {
    return [&study, pointer, value](const Json& input) {
      Json output = study.trace({}, input);
      output[Json::json_pointer(pointer)] = value;
      return output;
    };
  };
  const auto trace_with = [&](const char* pointer, const Json& value) {
    return ask_trace(spoiled(pointer, value), chapter, usual_selection(chapter), 0);
  };
  EXPECT_ERROR(InputError, trace_with("/trace/steps/1/changes/0/1", 99), "step 1: view 0 has no cell 99");
  EXPECT_ERROR(InputError, trace_with("/trace/steps/1/changes/0/3", "odd"), "'odd' is not declared");
  EXPECT_ERROR(InputError, trace_with("/trace/steps/1/focus/0/0", -1), "to focus on");
  EXPECT_ERROR(InputError, trace_with("/trace/steps/2/counts", Json::array()), "0 counts for 1");
  EXPECT_ERROR(InputError, trace_with("/trace/views/0/area/2", 13), "leaves the board");
  EXPECT_ERROR(InputError, trace_with("/trace/steps", "none"), "trace is malformed");
  EXPECT_ERROR(InputError, trace_with("/trace/views/0/area/2", 1e308), "not a whole number in range");
  EXPECT_ERROR(InputError, trace_with("/refused", 1), "refusal is malformed");
  EXPECT_ERROR(InputError, ask_outline(spoiled("/outline/chapters/0/sides/0", "x")), "side 'x'");
  EXPECT_ERROR(InputError, ask_outline(spoiled("", nullptr)), "outline is malformed");
}

TEST(LessonRecorder, KeepsOnlyWhatChanged) {
  Recorder lesson({{"on", "On", Colour::Green}});
  const int view = lesson.add_view(grid("", {}, 1, 2));
  lesson.set({view, 0}, "1", "on");
  lesson.focus({view, 1});
  lesson.step("One");
  lesson.set_text({view, 0}, "2");
  lesson.set_text({view, 0}, "1");
  const Place added = lesson.append(view, {.look = {"new"}});
  lesson.step("Two");
  lesson.step("Three");
  EXPECT_ERROR(std::out_of_range, lesson.set_text({view, 3}, ""), "no cell 3");

  const Playback playback(lesson.finish({}, {}, {}));
  EXPECT_EQ(playback.trace().steps[1].changes.size(), 1);
  EXPECT_EQ(playback.look(added, 2).text, "new");
  EXPECT_EQ(playback.look(added, 0).text, "");
  EXPECT_EQ(playback.anchor(view, 0), 1);
  EXPECT_EQ(playback.anchor(view, 2), added.cell);
}

// A letter is a key step with that title, and a dot is any other step.
std::vector<std::string> frames_of(const std::vector<std::string>& sides) {
  std::vector<Trace> traces(sides.size());
  std::vector<const Trace*> pointers;
  for (size_t side = 0; side < sides.size(); ++side) {
    for (const char letter : sides[side]) {
      traces[side].steps.push_back({"caption", letter == '.' ? "" : std::string(1, letter)});
    }
    pointers.push_back(&traces[side]);
  }
  std::vector<std::string> frames;
  for (const Frame& frame : timeline(pointers)) {
    std::string& text = frames.emplace_back();
    for (const int step : frame.steps) {
      text += std::to_string(step);
    }
    text += frame.key;
  }
  return frames;
}

TEST(LessonTimeline, SidesWaitAtTheKeyStepsThatTheyShare) {
  EXPECT_THAT(frames_of({"A..B.Z", "AB.XZ"}), ElementsAre("00A", "11", "21", "31B", "42", "53X", "54Z"));
  EXPECT_THAT(frames_of({"AXBCZ", "ABCXZ"}), ElementsAre("00A", "11X", "21B", "32C", "43X", "44Z"));
  EXPECT_THAT(frames_of({"..", ".", "..."}), ElementsAre("000The start", "101", "102The end"));
  EXPECT_THAT(frames_of({"AB.Z"}), ElementsAre("0A", "1B", "2", "3Z"));
}

TEST(LessonOutline, AChartPointOpensTheNearestThatCanBeShown) {
  const auto variant = [](const char* name) { return Variant{name, "", {{"strategy", name}}}; };
  Chapter square{"square", "", "", {{"operation", "square"}}, {variant("a"), variant("b"), variant("c")}};
  square.sides = {"a", "b"};
  square.settings = {{"bits", "", {32, 64, 128}, 64}};
  square.variants[2].explains = {{"strategy", {"like-c"}}};
  Chapter multiply = square;
  multiply.name = "multiply";
  multiply.point = {{"operation", "multiply"}};
  multiply.sides = {"a", "c"};
  const Outline outline{"", {square, multiply}};

  const Selection large = nearest_selection(outline, {{"strategy", "c"}, {"bits", 512}});
  EXPECT_EQ(large.chapter, "square");
  EXPECT_THAT(large.sides, ElementsAre("a", "c"));
  EXPECT_EQ(large.note, "The lesson shows bits=64 in place of 512.");
  EXPECT_EQ(nearest_selection(outline, {{"bits", 128}}).settings, (Point{{"bits", 128}}));
  const Selection exact = nearest_selection(outline, {{"operation", "multiply"}, {"strategy", "b"}});
  EXPECT_EQ(exact.chapter, "multiply");
  EXPECT_THAT(exact.sides, ElementsAre("a", "b"));
  EXPECT_EQ(exact.note, "");
  EXPECT_THAT(nearest_selection(outline, {{"strategy", "a"}}).sides, ElementsAre("a", "b"));
  EXPECT_THAT(nearest_selection(outline, {{"strategy", "like-c"}}).sides, ElementsAre("a", "c"));
  EXPECT_THAT(nearest_selection(outline, {{"strategy", "peer"}}).note,
              testing::HasSubstr("b in place of peer"));
  EXPECT_EQ(nearest_selection(outline, {}).settings, (Point{{"bits", 64}}));
}

}  // namespace
}  // namespace mulbench::lesson::test
