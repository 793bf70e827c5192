// Requests to a worker, down to a plugin that has a lesson.
#include "engine/worker/system.h"
#include "engine/worker/worker.h"
#include "tests/fuzz/fuzz.h"

namespace mulbench::fuzz {
namespace {

void check(const std::string& line) {
  static worker::Worker worker(worker::executable_path(""), [](const Json& /*progress*/) {});
  Json request;
  try {
    request = parse_untrusted(line);
  } catch (const std::exception&) {
    require(worker.answer(line).contains("error"), "what is not JSON is refused");
    return;
  }
  // One would make folders wherever it says, and the other would end this process.
  if (to_line(request).find("\"keep\"") != std::string::npos || request.contains("memory_limit")) {
    return;
  }
  const Json reply = parse_untrusted(to_line(worker.answer(line)));
  require(reply.is_object(), "the application can read the reply");
  require(!request.contains("tag") || reply.at("tag") == request["tag"], "the tag comes back");
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ_JSON(mulbench::fuzz::check)
