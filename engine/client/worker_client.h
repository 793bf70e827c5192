// The application's end of the worker protocol (docs/plugins.md).
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

#include <nlohmann/json_fwd.hpp>

namespace mulbench {

// The worker died, ran out of time or broke the protocol. The next request starts a new one.
class WorkerLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Cancelled : public std::exception {};

// A running mulbench-worker, used from the thread that started it. Destroying it ends the process.
class WorkerProcess {
 public:
  virtual ~WorkerProcess() = default;
  virtual void write_line(const std::string& line) = 0;
  // Empty if no line came in time. Throws WorkerLost, saying how it ended, once the process is gone.
  virtual std::optional<std::string> read_line(std::chrono::milliseconds patience) = 0;
};

// Throws InputError if no worker can be started.
using WorkerFactory = std::function<std::unique_ptr<WorkerProcess>()>;

using Seconds = std::chrono::duration<double>;
inline constexpr Seconds kDefaultTimeLimit{120};

using ProgressListener = std::function<void(const std::string&)>;

class WorkerClient {
 public:
  explicit WorkerClient(WorkerFactory factory);

  // Throws InputError with the worker's reason if it refuses, WorkerLost, or Cancelled. Each line of progress
  // restarts the time limit.
  nlohmann::json ask(const nlohmann::json& request, Seconds time_limit = kDefaultTimeLimit,
                     const std::stop_token& stop = {}, const ProgressListener& on_progress = nullptr);
  // Throws as the factory does, where ask() would mix that up with a refusal.
  void ensure_started();

 private:
  WorkerFactory factory_;
  std::unique_ptr<WorkerProcess> process_;
};

}  // namespace mulbench
