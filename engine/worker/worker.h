// Answers the requests of the worker protocol (docs/plugins.md).
#pragma once

#include <functional>

#include "engine/description.h"
#include "engine/worker/memory_guard.h"
#include "engine/worker/plugins.h"

namespace mulbench::worker {

class Worker {
 public:
  // `send` takes the lines of progress that come before a reply.
  Worker(const std::filesystem::path& program, std::function<void(const Json&)> send)
      : plugins_(program), send_(std::move(send)) {}

  // Any line gets a reply. A request's `tag` comes back in it, so it explains itself when it is read later.
  Json answer(const std::string& line);

 private:
  Json dispatch(const Json& request);

  MemoryGuard memory_;
  Plugins plugins_;
  std::function<void(const Json&)> send_;
  std::map<std::string, StudyDescription> descriptions_;
};

}  // namespace mulbench::worker
