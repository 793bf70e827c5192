#include "app/workers/launcher.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <QCoreApplication>

#include "app/system/system.h"
#include "app/workers/child_process.h"
#include "app/workers/worker_process.h"
#include "engine/client/worker_faults.h"
#include "engine/support/json_fields.h"
#include "engine/worker/protocol.h"

namespace mulbench {
namespace {

constexpr const char* kGreeting = R"({"verb":"studies","watch":true,"tag":"greeting"})";
constexpr std::chrono::milliseconds kLauncherTimeToExit{3000};  // srun gives its allocation back first
constexpr Seconds kLongestPoll{0.2};                            // any longer, and we were suspended
constexpr Seconds kNoticeAfter{10};
constexpr Seconds kHeartbeatOverdue = 3 * worker::kHeartbeat;
constexpr Seconds kLongestSilence{60};

// A launcher's exit status does not tell a crash from a dropped connection. So the worker is asked to watch
// itself, and an end that it does not report is the launcher's.
class LaunchedWorker : public WorkerProcess {
 public:
  LaunchedWorker(Launcher launcher, const std::vector<std::string>& words, std::stop_token stop)
      : launcher_(std::move(launcher)), stop_(std::move(stop)), child_(kLauncherTimeToExit) {
    if (const std::optional<std::string> problem = child_.start(words)) {
      lose("cannot be started: " + *problem);
    }
    child_.write_line(kGreeting);
  }

  void write_line(const std::string& line) override {
    child_.write_line(line);
    child_.set_busy(true);
  }

  std::optional<std::string> read_line(std::chrono::milliseconds patience) override {
    const auto start = std::chrono::steady_clock::now();
    if (std::optional<std::string> line = child_.read_line(patience); line && is_for_client(*line)) {
      return line;
    }
    silence_ += std::min<Seconds>(std::chrono::steady_clock::now() - start, kLongestPoll);
    check_launcher();
    if (!greeted_ || silence_ > kHeartbeatOverdue) {
      return std::string(kWaitingForLauncher);
    }
    return std::nullopt;
  }

 private:
  [[noreturn]] void lose(const std::string& how) const {
    throw LauncherLost(fmt::format("the launcher `{}` {}", launcher_.command, how));
  }

  bool is_for_client(const std::string& line) {
    const Json message = Json::parse(line, nullptr, false);
    if (message.contains("tag") && message["tag"] == "greeting") {
      accept_greeting(message);
      return false;
    }
    if (greeted_) {
      silence_ = {};
    }
    if (!greeted_ || !message.is_object()) {
      if (!line.empty()) {
        fmt::print(stderr, "{:.1000}\n", line);  // a banner, or the launcher's own message
      }
      return false;
    }
    child_.set_busy(message.contains("progress"));
    if (message.contains("input_ended")) {
      lose("closed its worker's input");
    }
    if (message.contains("ended")) {
      int code = 0;
      read_field(message["ended"], "code", code);
      throw_ending({message["ended"].value("crashed", false), code});
    }
    return true;
  }

  void accept_greeting(const Json& reply) {
    if (reply.contains("verb")) {
      lose("echoes its input, as a terminal does. Leave out ssh's -t or srun's --pty");
    }
    if (greeted_) {
      lose("starts more than one worker. With srun, add --ntasks=1");
    }
    if (whole_number_or(reply, "revision", 1) < worker::kRevision) {
      lose("started an older mulbench-worker. Copy this release's to that machine");
    }
    greeted_ = true;
    silence_ = {};
  }

  void check_launcher() {
    if (stop_.stop_requested()) {
      lose("was cancelled");
    }
    if (const std::optional<Ending> ending = child_.ending()) {
      const std::string how =
          ending->crashed ? describe_crash(ending->code) : fmt::format("exit status {}", ending->code);
      lose(greeted_ ? "dropped its worker, with " + how
                    : fmt::format("ended with {} before a worker answered. Check the command, and that the "
                                  "worker's path there is {}",
                                  how, launcher_.worker_path()));
    }
    if (silence_ > (greeted_ ? kLongestSilence : Seconds(launcher_.wait_limit))) {
      lose(greeted_ ? fmt::format("has been silent for {:g} s", kLongestSilence.count())
                    : fmt::format("started no worker within the wait limit of {:g} s", launcher_.wait_limit));
    }
    if (!greeted_ && silence_ > kNoticeAfter && !std::exchange(noticed_, true)) {
      fmt::print(stderr, "Waiting for `{}` to start a worker.\n", launcher_.command);
    }
  }

  Launcher launcher_;
  std::stop_token stop_;
  ChildProcess child_;
  Seconds silence_{0};
  bool greeted_ = false;
  bool noticed_ = false;
};

struct LaunchedWorkers {
  Launcher launcher;
  std::vector<std::string> words;
  std::stop_token stop;

  std::unique_ptr<WorkerProcess> operator()() const {
    return std::make_unique<LaunchedWorker>(launcher, words, stop);
  }
};

}  // namespace

std::string Launcher::worker_path() const {
  return worker.empty() ? QCoreApplication::applicationDirPath().toStdString() + "/mulbench-worker" : worker;
}

std::vector<std::string> split_command(const std::string& command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t index = 0; index < command.size(); ++index) {
    const char letter = command[index];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) {
      words.emplace_back();
    }
    // Any other backslash stays, as a Windows path needs.
    const std::string_view escapable = quote == 0 ? "\"'\\ " : quote == '"' ? "\"\\" : "";
    if (letter == '\\' && escapable.find(command[index + 1]) != std::string_view::npos) {
      words.back() += command[++index];
    } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) {
    throw UsageError(fmt::format("the launcher has a {} that is not closed", quote));
  }
  if (words.empty() || words.front().empty()) {
    throw UsageError("the launcher names no program");
  }
  return words;
}

WorkerFactory workers_of(const Launcher& launcher, const std::stop_token& stop) {
  if (launcher.command.empty()) {
    return local_workers(launcher.worker_path());
  }
  std::vector<std::string> words = split_command(launcher.command);
  words.push_back(launcher.worker_path());
  return LaunchedWorkers{launcher, std::move(words), stop};
}

const Launcher* launcher_of(const WorkerFactory& workers) {
  const auto* launched = workers.target<LaunchedWorkers>();
  return launched == nullptr ? nullptr : &launched->launcher;
}

WorkerFactory without_launcher(const WorkerFactory& workers) {
  return launcher_of(workers) == nullptr ? workers : workers_of({});
}

}  // namespace mulbench
