#include "engine/worker/measure.h"

#include <chrono>

#include "engine/support/generated_files.h"
#include "engine/support/json_fields.h"
#include "engine/sweep/sweep.h"
#include "engine/tool.h"
#include "engine/worker/machine_facts.h"
#include "engine/worker/sampling.h"
#include "engine/worker/system.h"
#include "engine/worker/yardstick.h"

namespace mulbench::worker {
namespace {

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The steady clock stands still while the machine sleeps, and the calendar does not.
double seconds_asleep() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count() -
         seconds_now();
}

// An error from the plugin fails that point alone.
template <typename Answer>
Answer ask(Plugin& plugin, const Json& request) {
  try {
    return decode<Answer>(plugin.call(request));
  } catch (const std::exception& error) {
    return {Status::Failed, error.what()};
  }
}

}  // namespace

Json measure(Plugin& plugin, const StudyDescription& study, const Json& request,
             const std::function<void(const std::string&)>& on_progress) {
  const Facts machine = machine_facts();
  std::vector<Subject> subjects;
  std::vector<int64_t> handles;
  std::map<std::string, ScratchDirectory> drafts;  // a plugin never writes where the user may have edited
  for (Json entry : request.at("points")) {
    Subject& subject = subjects.emplace_back();
    subject.result.point = with_defaults(study, decode<Point>(entry.at("point")));
    entry.update({{"verb", "open"},
                  {"point", encode(subject.result.point)},
                  {"seed", whole_number_or(request, "seed", kDefaultSeed)},
                  {kCheckedInputs, whole_number_or(request, kCheckedInputs, 0)},
                  {kLeakTestFact, whole_number_or(request, kLeakTestFact, 0)}});
    if (const std::string folder = entry.value("keep", ""); !folder.empty()) {
      entry["keep"] = (drafts[folder].path() / "kept").string();
    }
    const auto opening = ask<Opening>(plugin, entry);
    subject.result.environment = opening.environment;
    subject.result.environment.insert(machine.begin(), machine.end());
    if (opening.status != Status::Ok) {
      subject.result.status = opening.status;
      subject.result.detail = opening.detail;
      continue;
    }
    handles.push_back(opening.handle);
    subject.patience = opening.patience;
    subject.input_count = opening.input_count;
    subject.sample = [&, handle = opening.handle](int index) {
      const Json sampling{{"verb", "sample"}, {"handle", handle}, {"index", index}};
      const auto [resumptions, asleep] = std::pair(times_resumed(), seconds_asleep());
      auto sample = ask<Sample>(plugin, sampling);
      for (; sample.status == Status::Pending; sample = ask<Sample>(plugin, sampling)) {
        on_progress(sample.detail);
      }
      sample.paused = times_resumed() != resumptions || seconds_asleep() > asleep + 1;
      return sample;
    };
  }

  int64_t threads = 1;
  for (Subject& subject : subjects) {
    if (!study.is_timed(subject.result.point)) {
      sample_exactly(study, subject);
    } else if (const auto value = subject.result.point.find(kThreadsAxis);
               value != subject.result.point.end() && std::holds_alternative<int64_t>(value->second)) {
      threads = std::max(threads, std::min<int64_t>(std::get<int64_t>(value->second), usable_cores()));
    }
  }
  cpu::Team team(threads);
  StoppingRule rule;
  read_field(request, "most_samples", rule.max_samples);
  sample_interleaved(study, subjects, rule, seconds_now, [&] { return time_yardstick(team); });

  for (const int64_t handle : handles) {
    plugin.call({{"verb", "close"}, {"handle", handle}});
  }
  Json results = Json::array();
  for (const Subject& subject : subjects) {
    results.push_back(encode(subject.result));
  }
  Json reply{{"results", results}};
  const auto names = request.value("inputs", std::vector<std::string>());
  const std::vector<std::filesystem::path> inputs(names.begin(), names.end());
  for (const auto& [folder, draft] : drafts) {
    if (const std::filesystem::path kept = draft.path() / "kept"; std::filesystem::exists(kept)) {
      for (const std::string& note : save_generated(folder, read_folder(kept), inputs)) {
        reply["notes"].push_back(note);
      }
    }
  }
  return reply;
}

}  // namespace mulbench::worker
