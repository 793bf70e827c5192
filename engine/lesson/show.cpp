#include "engine/lesson/show.h"

#include <fmt/core.h>

#include "engine/json.h"

namespace mulbench::lesson {

int Show::key_frame_from(int frame, int direction) const {
  for (int next = frame + direction; next >= 0 && next <= last_frame(); next += direction) {
    if (!frames[next].key.empty()) {
      return next;
    }
  }
  return frame;
}

Show load_show(const Channel& study, const Outline& outline, const Selection& selection) {
  if (selection.sides.empty() || selection.sides.size() > kMaxSides) {
    throw UsageError(fmt::format("a lesson shows 1 to {} sides", kMaxSides));
  }
  Show show{outline.title, outline.chapter(selection.chapter), selection};
  show.sides.reserve(selection.sides.size());
  std::vector<const Trace*> traces;
  for (size_t side = 0; side < selection.sides.size(); ++side) {
    traces.push_back(&show.sides.emplace_back(ask_trace(study, show.chapter, selection, side)).trace());
  }
  show.frames = timeline(traces);
  return show;
}

Channel channel_to(WorkerClient& worker, const std::string& study, const std::stop_token& stop) {
  return [&worker, study, stop](const Json& input) -> Json {
    const Json request{{"verb", "trace"}, {"study", study}, {"point", Json::object()}, {"input", input}};
    try {
      return std::move(worker.ask(request, kDefaultTimeLimit, stop).at("output"));
    } catch (const InputError& refusal) {
      if (input.value("lesson", "") == "outline") {
        throw InputError(fmt::format("there is no lesson for {}: {}", study, refusal.what()));
      }
      throw;
    }
  };
}

}  // namespace mulbench::lesson
