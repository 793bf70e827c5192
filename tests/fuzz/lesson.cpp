// A worker's replies to `trace`: an outline, then a trace for each side. What is accepted can be played.
#include "engine/client/lesson_show.h"
#include "engine/json.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/properties.h"

namespace mulbench::fuzz {
namespace {

void play(const lesson::Playback& side, int step) {
  require(step >= 0 && step <= side.last_step(), "a frame has a step of each side");
  const std::vector<lesson::View>& views = side.trace().views;
  for (int view = 0; view < std::ssize(views); ++view) {
    const auto cells = std::ssize(views[view].cells);
    require(cells == 0 || side.anchor(view, step) < cells, "a view scrolls to one of its cells");
    for (int cell = 0; cell < cells; ++cell) {
      std::ignore = side.look({view, cell}, step);
    }
  }
}

void check(const std::string& lines) {
  WorkerClient worker(workers_that_say(lines));
  const lesson::Channel channel = lesson::channel_to(worker, "toy");
  lesson::Show show;
  try {
    const lesson::Outline outline = lesson::ask_outline(channel);
    lesson::nearest_selection(outline, {{"strategy", "skip-zeros"}, {"bits", 4}});
    show = lesson::load_show(channel, outline, lesson::usual_selection(outline.chapters.front()));
  } catch (const InputError&) {
    return;
  } catch (const WorkerLost&) {
    return;
  }
  for (size_t side = 0; side < show.sides.size(); ++side) {
    for (const lesson::Frame& frame : show.frames) {
      play(show.sides[side], frame.steps.at(side));
    }
    require(show.frames.back().steps[side] == show.sides[side].last_step(), "each side plays to its end");
  }
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ_JSON(mulbench::fuzz::check)
