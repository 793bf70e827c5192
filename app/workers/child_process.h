// A worker or its launcher, as lines in and out. It uses only QProcess's blocking calls, so it needs no event
// loop.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <QProcess>

namespace mulbench {

struct Ending {
  bool crashed = false;
  int code = 0;  // the signal, or the exit status
};

// Throws the WorkerLost that says so.
[[noreturn]] void throw_ending(Ending of_worker);

// Its standard error is passed on to ours.
class ChildProcess {
 public:
  // An idle child ends by itself once its input closes, and is given `time_to_exit` for that.
  explicit ChildProcess(std::chrono::milliseconds time_to_exit) : time_to_exit_(time_to_exit) {}
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // The program, then its arguments. Returns the reason if it cannot start.
  std::optional<std::string> start(const std::vector<std::string>& words);
  void write_line(const std::string& line);
  // Empty if no line came in time. Throws WorkerLost for one that has no end.
  std::optional<std::string> read_line(std::chrono::milliseconds patience);
  // Empty until it is gone and its last line has been read.
  [[nodiscard]] std::optional<Ending> ending() const;
  // A busy child is killed without waiting.
  void set_busy(bool busy) { busy_ = busy; }

 private:
  QProcess process_;
  std::chrono::milliseconds time_to_exit_;
  QByteArray unfinished_line_;
  bool busy_ = false;
};

}  // namespace mulbench
