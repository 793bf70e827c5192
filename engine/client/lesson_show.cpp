#include "engine/client/lesson_show.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/client/lesson_words.h"
#include "engine/json.h"
#include "engine/support/float_from_chars.h"

namespace mulbench::lesson {
namespace {

// Sides may have different views, so those that belong together are known by their title.
void share_bar_scales(std::vector<Trace>& traces) {
  std::map<std::string, double> longest;
  const auto measure = [&](const View& view, const Look& look) {
    if (view.kind == ViewKind::Bars) {
      longest[view.title] = std::max(longest[view.title], bar_length(look.text));
    }
  };
  for (const Trace& trace : traces) {
    for (const View& view : trace.views) {
      for (const Cell& cell : view.cells) {
        measure(view, cell.look);
      }
    }
    for (const Step& step : trace.steps) {
      for (const Change& change : step.changes) {
        measure(trace.views[change.place.view], change.look);
      }
    }
  }
  for (Trace& trace : traces) {
    for (View& view : trace.views) {
      if (view.kind == ViewKind::Bars && view.columns == 0) {
        view.columns = static_cast<int>(std::clamp<double>(std::ceil(longest[view.title]), 1, INT32_MAX));
      }
    }
  }
}

}  // namespace

double bar_length(const std::string& text) {
  std::string digits = text;
  std::erase(digits, ',');  // as in "4,096 bytes"
  double length = 0;
  float_from_chars(digits.data(), digits.data() + digits.size(), length);
  return std::isfinite(length) ? std::max(length, 0.0) : 0;
}

int Show::key_frame_from(int frame, int direction) const {
  for (int next = frame + direction; next >= 0 && next <= last_frame(); next += direction) {
    if (!frames[next].key.empty()) {
      return next;
    }
  }
  return frame;
}

double Show::seconds_to_read(int frame) const {
  constexpr double kLettersPerSecond = 20;
  const Frame& now = frames.at(frame);
  size_t letters = now.question.text.size();
  for (const Section& section : now.page) {
    letters += section.text.size();
  }
  for (size_t side = 0; side < sides.size() && now.page.empty() && now.question.heading.empty(); ++side) {
    const std::vector<Step>& steps = sides[side].trace().steps;
    const std::string& caption = steps[now.steps[side]].caption;
    const bool was_there = frame > 0 && frames[frame - 1].page.empty() &&
                           caption == steps[frames[frame - 1].steps[side]].caption;
    letters += was_there ? 0 : caption.size();
  }
  return 1 + static_cast<double>(letters) / kLettersPerSecond;
}

Show load_show(const Channel& study, const Outline& outline, const Selection& selection) {
  if (selection.sides.empty() || selection.sides.size() > kMaxSides) {
    throw UsageError(fmt::format("a lesson shows 1 to {} sides", kMaxSides));
  }
  Show show{outline.title, with_own_code(outline, selection.code).chapter(selection.chapter), selection};
  std::vector<Trace> traces;
  traces.reserve(selection.sides.size());
  std::vector<const Trace*> sides;
  sides.reserve(selection.sides.size());
  for (size_t side = 0; side < selection.sides.size(); ++side) {
    sides.push_back(&traces.emplace_back(ask_trace(study, show.chapter, selection, side)));
  }
  show.frames = timeline(sides);
  share_bar_scales(traces);
  for (Trace& trace : traces) {
    show.sides.emplace_back(std::move(trace));
  }
  add_words(outline, show);
  return show;
}

Channel channel_to(WorkerClient& worker, const std::string& study, const std::stop_token& stop) {
  return [&worker, study, stop](const Json& input) -> Json {
    const Json request{{"verb", "trace"}, {"study", study}, {"point", Json::object()}, {"input", input}};
    try {
      return std::move(worker.ask(request, kDefaultTimeLimit, stop)["output"]);  // null is refused later
    } catch (const InputError& refusal) {
      if (input.value("lesson", "") == "outline") {
        throw InputError(fmt::format("there is no lesson for {}: {}", study, refusal.what()));
      }
      throw;
    }
  };
}

}  // namespace mulbench::lesson
