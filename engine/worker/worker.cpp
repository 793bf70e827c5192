#include "engine/worker/worker.h"

#include <fmt/core.h>

#include "engine/support/json_fields.h"
#include "engine/worker/machine_facts.h"
#include "engine/worker/measure.h"
#include "engine/worker/protocol.h"
#include "engine/worker/system.h"

namespace mulbench::worker {
namespace {

constexpr int kProtocolVersion = 1;

}  // namespace

Json Worker::answer(const std::string& line) {
  Json request;
  Json reply;
  try {
    request = parse_untrusted(line);
    reply = dispatch(request);
  } catch (const std::exception& error) {
    reply = {{"error", error.what()}};
  }
  if (request.contains("tag")) {
    reply["tag"] = std::move(request["tag"]);
  }
  return reply;
}

Json Worker::dispatch(const Json& request) {
  const std::string verb = request.at("verb");
  memory_.set_limit(whole_number_or(request, "memory_limit", 0));
  if (verb == "studies") {
    return {{"protocol", kProtocolVersion},
            {"revision", kRevision},
            {"studies", plugins_.studies()},
            {"environment", machine_facts()}};
  }
  if (verb == "describe" || verb == "eval" || verb == "trace" || verb == "inspect" || verb == "sketch") {
    return plugins_.get(request.at("study")).reply_to(request);
  }
  if (verb != "measure") {
    throw std::runtime_error(fmt::format(
        "unknown verb '{:.80}'. Valid: studies, describe, measure, eval, trace, inspect, sketch", verb));
  }
  const std::string study = request.at("study");
  Plugin& plugin = plugins_.get(study);
  if (!descriptions_.contains(study)) {
    descriptions_[study] = decode<StudyDescription>(plugin.call({{"verb", "describe"}}));
  }
  return measure(plugin, descriptions_[study], request, [&](const std::string& progress) {
    if (request.value("progress", false)) {
      send_({{"progress", progress}});
    }
  });
}

}  // namespace mulbench::worker
