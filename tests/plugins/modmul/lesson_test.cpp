#include <algorithm>

#include <gtest/gtest.h>

#include "engine/lesson/playback.h"
#include "engine/plugin/openssl.h"
#include "plugins/modmul/moduli.h"
#include "plugins/modmul/strategies.h"
#include "plugins/modmul/study.h"
#include "tests/engine/lesson/lesson_checks.h"

namespace mulbench::modmul {
namespace {

using namespace lesson::test;
using lesson::Trace;

void expect_true_to_the_study(ModmulStudy& study, const Trace& trace) {
  expect_well_formed(trace);
  expect_matches_eval(study, trace);
  expect_matches_run(study, trace);
}

// What a signal of the waveform shows at each step.
std::vector<std::string> wave_of(const Trace& trace, const std::string& signal) {
  const auto view = std::ranges::find(trace.views, lesson::ViewKind::Waveform, &lesson::View::kind);
  const lesson::Place place{
      static_cast<int>(view - trace.views.begin()),
      static_cast<int>(std::ranges::find(view->cells, signal, &lesson::Cell::label) - view->cells.begin())};
  const lesson::Playback playback(trace);
  std::vector<std::string> texts;
  for (int step = 0; step <= playback.last_step(); ++step) {
    texts.push_back(playback.look(place, step).text);
  }
  return texts;
}

TEST(ModmulLesson, IsSoundAndCountsAsRunDoes) {
  ModmulStudy study;
  for (const Trace& trace : expect_sound_lesson(study)) {
    if (!trace.point.empty()) {
      expect_matches_run(study, trace);
    }
  }
}

TEST(ModmulLesson, FollowsEveryCoreAboveTheMultipliersWidth) {
  ModmulStudy study;
  for (const Strategy& strategy : strategies()) {
    for (const char* chapter : {"product", "stream"}) {
      SCOPED_TRACE(strategy.name + " " + chapter);
      expect_true_to_the_study(
          study, trace_of(study, chapter, strategy.name, {{"modulus", "p521"}, {"word_bits", 64}}));
    }
  }
}

TEST(ModmulLesson, TheWaveformShowsTheRegisterInTheCycleAfterItsPass) {
  ModmulStudy study;
  const Trace trace = trace_of(study, "product", "choe-shin", {}, {{"a", "123"}, {"b", "45"}});
  EXPECT_EQ(wave_of(trace, "Multiplier"), (std::vector<std::string>{"0", "1", "1", "1", "0", "0", "0"}));
  EXPECT_EQ(wave_of(trace, "P").at(2), "4e6f");
  EXPECT_EQ(trace.result.at("result"), "4e6f");
}

TEST(ModmulLesson, TheDigitsOfMuEndAtTheQuotient) {
  ModmulStudy study;
  for (const char* name : {"p256", "brainpoolP256r1", "p521"}) {
    const Integer modulus = modulus_from(name);
    const openssl::BigNumber mu = openssl::big_number();
    const openssl::BigContext context = openssl::big_context();
    BN_set_bit(mu.get(), 2 * modulus.bit_length() + 3);
    BN_div(mu.get(), nullptr, mu.get(), openssl::big_number(modulus.bytes()).get(), context.get());

    const Trace trace = trace_of(study, "set-up", name);
    const lesson::Playback playback(trace);
    std::string found;
    for (int cell = 0; cell < std::ssize(trace.views[0].cells); ++cell) {
      const lesson::Look& look = playback.look({0, cell}, playback.last_step());
      found += look.role == "found" ? look.text : "";
    }
    EXPECT_EQ(found, Integer::from_bytes(openssl::bytes_of(*mu)).hex()) << name;
  }
}

TEST(ModmulLesson, NewtonsMethodTakesOneTime) {
  ModmulStudy study;
  const Trace nist = trace_of(study, "set-up", "p256", {{"strategy", "tuned"}});
  const Trace brainpool = trace_of(study, "set-up", "brainpoolP384r1", {{"strategy", "tuned"}});
  expect_true_to_the_study(study, nist);
  expect_true_to_the_study(study, brainpool);
  EXPECT_EQ(nist.steps.back().counts, brainpool.steps.back().counts);
}

TEST(ModmulLesson, RefusesBadOperandsWithTheReason) {
  ModmulStudy study;
  expect_refused(study, "product", "a", modulus_from("p256").hex(), "less than the modulus");
  expect_refused(study, "set-up", "modulus", "ffff", "has 16 bits");
}

TEST(ModmulLesson, ExplainsEveryPoint) {
  ModmulStudy study;
  const lesson::Outline outline = lesson::ask_outline(channel_to(study));
  for (const Strategy& strategy : strategies()) {
    for (const NamedModulus& named : named_moduli()) {
      const lesson::Selection selection =
          nearest_selection(outline, {{"strategy", strategy.name}, {"modulus", named.name}});
      const bool sets_up = strategy.name == "choe-shin" && named.name.starts_with("brainpool");
      EXPECT_EQ(selection.chapter, sets_up ? "set-up" : "product");
      EXPECT_EQ(std::ranges::count(selection.sides, sets_up ? named.name : strategy.name), 1);
      EXPECT_EQ(selection.note, "");
      if (!sets_up) {
        const Facts operands = operands_of(outline.chapter("product"), selection);
        EXPECT_TRUE(std::max(Integer::from_hex(operands.at("a")), Integer::from_hex(operands.at("b"))) <
                    modulus_from(named.name));
      }
    }
    const Point own{{"strategy", strategy.name}, {"modulus", "0x" + std::string(48, 'd')}};
    EXPECT_NE(nearest_selection(outline, own).note.find("modulus=p256 in place of"), std::string::npos);
  }
}

}  // namespace
}  // namespace mulbench::modmul
