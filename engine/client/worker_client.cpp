#include "engine/client/worker_client.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/client/worker_faults.h"
#include "engine/errors.h"
#include "engine/json.h"

namespace mulbench {
namespace {

constexpr std::chrono::milliseconds kPollInterval{20};  // how soon a stop is noticed
// A poll that took longer was suspended (Ctrl-Z) along with the worker, which is not the point's fault.
constexpr Seconds kLongestPoll{0.2};

Json reply_in(const std::string& line) {
  std::string cause;
  try {
    if (Json reply = parse_untrusted(line);
        reply.is_object() && (!reply.contains("progress") || reply["progress"].is_string())) {
      return reply;
    }
  } catch (const InputError& past_limit) {
    cause = fmt::format(": {}", past_limit.what());
  } catch (const Json::exception&) {
    cause = "";  // the start of the line says more than the parser
  }
  throw WorkerLost(fmt::format("the worker sent '{:.80}', which is not a reply{}", line, cause));
}

Json await_reply(WorkerProcess& process, Seconds time_limit, const std::stop_token& stop,
                 const ProgressListener& on_progress) {
  Seconds waited{0};
  while (!stop.stop_requested()) {
    const auto start = std::chrono::steady_clock::now();
    if (const std::optional<std::string> line = process.read_line(kPollInterval)) {
      if (*line == kWaitingForLauncher) {
        continue;
      }
      Json reply = reply_in(*line);
      if (!reply.contains("progress")) {
        return reply;
      }
      if (on_progress) {
        on_progress(reply["progress"]);
      }
      waited = {};
      continue;
    }
    waited += std::min<Seconds>(std::chrono::steady_clock::now() - start, kLongestPoll);
    if (waited > time_limit) {
      throw WorkerLost(fmt::format("no result within the time limit of {:g} s", time_limit.count()));
    }
  }
  throw Cancelled();
}

}  // namespace

WorkerClient::WorkerClient(WorkerFactory factory) : factory_(std::move(factory)) {}

void WorkerClient::ensure_started() {
  if (!process_) {
    process_ = factory_();
  }
}

Json WorkerClient::ask(const Json& request, Seconds time_limit, const std::stop_token& stop,
                       const ProgressListener& on_progress) {
  ensure_started();
  // A worker that does not answer is ended here, as `process` goes out of scope.
  std::unique_ptr<WorkerProcess> process = std::move(process_);
  process->write_line(to_line(request));
  Json reply = await_reply(*process, time_limit, stop, on_progress);
  process_ = std::move(process);
  if (reply.contains("error")) {
    throw InputError(reply["error"].is_string() ? reply["error"].get<std::string>() : to_line(reply));
  }
  return reply;
}

}  // namespace mulbench
