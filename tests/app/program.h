// Starts the real mulbench with no display, in a folder that is also its home.
#pragma once

#include <functional>
#include <vector>

#include <gtest/gtest.h>
#include <sys/types.h>

#include "tests/support/temporary_directory.h"

namespace mulbench::test {

struct Outcome {
  int status = 0;  // the exit status, or minus the signal
  std::string out;
  std::string err;
};

struct Launch {
  std::string input = {};
  std::vector<std::string> environment = {};  // NAME=VALUE, over the usual ones
  bool on_terminal = false;                   // standard error is a pseudo-terminal, not a pipe
  std::function<void()> prepare = nullptr;    // runs in the new process, before it becomes mulbench
};

// Leads its own process group, as a shell's job does. Destroying it kills the group.
class Process {
 public:
  // `arguments` is split at spaces, and '' is an empty one.
  Process(TemporaryDirectory& home, const std::string& arguments, const Launch& launch = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }
  // False if standard error ends without the text.
  bool await_message(const std::string& text);
  // Workers share standard error, so this returns only when they too are gone. Throws if one lingers.
  Outcome finish();

 private:
  bool read_messages();

  std::filesystem::path output_;
  pid_t id_ = 0;
  int messages_ = -1;
  std::string err_;
};

class Program : public testing::Test {
 protected:
  Outcome mulbench(const std::string& arguments, const Launch& launch = {}) {
    return Process(home_, arguments, launch).finish();
  }

  TemporaryDirectory home_;
};

}  // namespace mulbench::test
