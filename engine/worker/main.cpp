// mulbench-worker: the only program that loads plugins. One JSON request a line in, one reply a line out.
#include <thread>

#include "engine/support/line_reader.h"
#include "engine/worker/protocol.h"
#include "engine/worker/system.h"
#include "engine/worker/worker.h"

namespace mulbench::worker {
namespace {

void send(std::FILE* replies, const Json& message) {
  const std::string line = to_line(message) + '\n';
  std::fflush(stdout);  // the plugin's prints, which would be lost if the worker were then killed
  if (std::fputs(line.c_str(), replies) < 0 || std::fflush(replies) != 0) {
    throw std::runtime_error("cannot write a reply");
  }
}

bool asks_to_be_watched(const std::string& line) {
  try {
    return parse_untrusted(line).value("watch", false);
  } catch (const std::exception&) {
    return false;  // the reply will say what is wrong
  }
}

// Behind a launcher, the application can see neither how this process ends nor whether it is still in reach.
void stay_in_touch(const ProtocolStreams& streams, const std::string& first_request) {
  std::FILE* replies = streams.replies;
  continue_watched(streams, first_request, [replies](bool crashed, int code) {
    std::fputc('\n', replies);  // ends a reply that was cut short
    send(replies, {{"ended", {{"crashed", crashed}, {"code", code}}}});
  });
  std::fputc('\n', replies);  // ends a banner
  std::thread([replies] {
    do {
      std::this_thread::sleep_for(kHeartbeat);
    } while (std::fputc('\n', replies) != EOF && std::fflush(replies) == 0);
  }).detach();
}

int serve(const char* argv0) {
  const ProtocolStreams streams = take_standard_streams();
  std::string line;
  if (!read_line(streams.requests, line, "a request")) {
    return 0;
  }
  const bool watched = asks_to_be_watched(line);
  if (watched) {
    stay_in_touch(streams, line);
  }
  follow_parent(streams.replies);
  Worker worker(executable_path(argv0), [&](const Json& message) { send(streams.replies, message); });
  Json first_reply = worker.answer(line);
  if (watched) {
    first_reply["watched"] = true;
  }
  send(streams.replies, first_reply);
  while (read_line(streams.requests, line, "a request")) {
    send(streams.replies, worker.answer(line));
  }
  if (watched) {
    send(streams.replies, {{"input_ended", true}});  // or it would look as if a plugin had called exit()
  }
  return 0;
}

}  // namespace
}  // namespace mulbench::worker

int main(int argc, char** argv) {
  if (argc != 1) {
    std::fputs("mulbench-worker takes no arguments. mulbench starts it, and sends it JSON Lines.\n", stderr);
    return 2;
  }
  try {
    return mulbench::worker::serve(argv[0]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "mulbench-worker: %s\n", error.what());
    return 1;
  }
}
