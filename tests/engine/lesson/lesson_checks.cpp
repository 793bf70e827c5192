#include "tests/engine/lesson/lesson_checks.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "engine/json.h"
#include "engine/lesson/playback.h"
#include "engine/sweep/sweep.h"

namespace mulbench::lesson::test {
namespace {

constexpr int kMostKeySteps = 40;

size_t characters_in(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

bool overlap(const Area& a, const Area& b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// Plays forward on plain cells, and then undoes each step while the player steps back.
void expect_reversible(const Trace& trace) {
  std::map<Place, Look> cells;
  for (int view = 0; view < std::ssize(trace.views); ++view) {
    for (int cell = 0; cell < std::ssize(trace.views[view].cells); ++cell) {
      cells[{view, cell}] = trace.views[view].cells[cell].look;
    }
  }
  std::vector<std::vector<Change>> undo;
  for (const Step& step : trace.steps) {
    undo.emplace_back();
    for (const Change& change : step.changes) {
      undo.back().push_back({change.place, std::exchange(cells[change.place], change.look)});
    }
  }
  const Playback playback(trace);
  for (const auto& [place, look] : cells) {
    ASSERT_TRUE(playback.look(place, playback.last_step()) == look);
  }
  for (int step = playback.last_step(); step > 0; --step) {
    for (const Change& change : undo[step]) {
      ASSERT_TRUE(playback.look(change.place, step - 1) == change.look) << "back from step " << step;
    }
  }
}

// The point as the worker would hand it to the study.
Point accepted_point(const plugin::Study& study, const Trace& trace) {
  const StudyDescription description = study.describe();
  for (const auto& [axis, value] : trace.point) {
    EXPECT_TRUE(description.axis(axis).accepts(value)) << axis << " cannot be " << to_string(value);
  }
  return with_defaults(description, trace.point);
}

}  // namespace

Channel channel_to(plugin::Study& study) {
  return [&study](const Json& input) { return study.trace({}, input); };
}

Trace trace_of(plugin::Study& study, const std::string& chapter, const std::string& variant,
               const Point& settings, const Facts& operands) {
  const Outline outline = ask_outline(channel_to(study));
  return ask_trace(channel_to(study), outline.chapter(chapter), {chapter, {variant}, settings, operands}, 0);
}

void expect_well_formed(const Trace& trace) {
  ASSERT_EQ(first_problem(trace), "");
  int keys = 0;
  for (const Step& step : trace.steps) {
    ASSERT_LE(characters_in(step.caption), kMaxCaptionLength) << step.caption;
    keys += step.key.empty() ? 0 : 1;
  }
  EXPECT_GE(keys, 2);
  EXPECT_LE(keys, kMostKeySteps);
  for (size_t view = 0; view < trace.views.size(); ++view) {
    for (size_t other = 0; other < view; ++other) {
      EXPECT_FALSE(overlap(trace.views[view].area, trace.views[other].area)) << trace.views[view].title;
    }
  }
  expect_reversible(trace);
}

void expect_matches_eval(plugin::Study& study, const Trace& trace) {
  ASSERT_FALSE(trace.result.empty());
  const Json output = study.eval(accepted_point(study, trace), trace.input);
  for (const auto& [name, text] : trace.result) {
    const Json& value = output.at(name);
    EXPECT_EQ(text, value.is_string() ? value.get<std::string>() : value.dump()) << name;
  }
}

void expect_matches_run(plugin::Study& study, const Trace& trace, int index, int64_t seed) {
  const std::vector<Reading> readings = study.open(accepted_point(study, trace), {seed})->sample(index);
  int compared = 0;
  for (size_t counter = 0; counter < trace.counters.size(); ++counter) {
    const auto& [label, metric, origin] = trace.counters[counter];
    if (metric.empty()) {
      continue;
    }
    const auto reading = std::ranges::find(readings, metric, &Reading::metric);
    ASSERT_TRUE(reading != readings.end()) << "run has no " << metric;
    EXPECT_EQ(static_cast<double>(trace.steps.back().counts[counter]), reading->value) << metric;
    EXPECT_EQ(to_string(origin), to_string(reading->origin)) << metric;
    ++compared;
  }
  EXPECT_GT(compared, 0) << "no counter names a metric";
}

void expect_refused(plugin::Study& study, const std::string& chapter, const std::string& operand,
                    const std::string& text, const std::string& reason) {
  const std::string variant = ask_outline(channel_to(study)).chapter(chapter).sides.front();
  try {
    trace_of(study, chapter, variant, {}, {{operand, text}});
    ADD_FAILURE() << operand << " = '" << text << "' was taken";
  } catch (const BadOperand& bad) {
    EXPECT_EQ(bad.operand, operand);
    EXPECT_FALSE(bad.reason.empty());
    EXPECT_NE(bad.reason.find(reason), std::string::npos) << bad.what();
  }
}

std::vector<Trace> expect_sound_lesson(plugin::Study& study) {
  const Outline outline = ask_outline(channel_to(study));
  std::vector<Trace> traces;
  for (const Chapter& chapter : outline.chapters) {
    for (const Variant& variant : chapter.variants) {
      SCOPED_TRACE(chapter.name + ", " + variant.name);
      const Trace& trace = traces.emplace_back(trace_of(study, chapter.name, variant.name));
      expect_well_formed(trace);
      if (!trace.point.empty()) {
        expect_matches_eval(study, trace);
      }
    }
    for (const Operand& operand : chapter.operands) {
      // Too long for any operand that is free text, and no number.
      expect_refused(study, chapter.name, operand.name, std::string(10'000, '?'), "");
    }
  }
  return traces;
}

}  // namespace mulbench::lesson::test
