#include "tests/app/program.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mulbench::test {
namespace {

constexpr int kPatienceMilliseconds = 100'000;  // reached only by a test that is failing

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

// The end to read, then the end to write.
std::array<int, 2> open_channel(bool terminal) {
  std::array ends{-1, -1};
  if (terminal) {
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0) {
      ends[1] = open(ptsname(ends[0]), O_WRONLY | O_NOCTTY | O_CLOEXEC);
    }
  }
  if (terminal ? ends[1] < 0 : pipe(ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot capture standard error");
  }
  for (const int end : ends) {
    fcntl(end, F_SETFD, FD_CLOEXEC);  // macOS has no pipe2()
  }
  return ends;
}

}  // namespace

Process::Process(TemporaryDirectory& home, const std::string& arguments, const Launch& launch)
    : output_(home / "stdout") {
  std::istringstream text(arguments);
  std::vector<std::string> words{MULBENCH_PROGRAM};
  for (std::string word; std::getline(text, word, ' ');) {
    if (!word.empty()) {
      words.push_back(word);
    }
  }
  std::ranges::replace(words, std::string("''"), std::string());
  // Nothing is inherited, so neither the user's display nor their database is in reach.
  std::vector<std::string> environment = launch.environment;
  environment.insert(environment.end(), {"HOME=" + home.path().string(), "LC_ALL=C.UTF-8",
                                         "MULBENCH_PLUGIN_PATH=" MULBENCH_TEST_PLUGINS});
  if (const char* libraries = std::getenv("LD_LIBRARY_PATH")) {
    environment.push_back(std::string("LD_LIBRARY_PATH=") + libraries);
  }
  const std::vector<char*> argv = c_strings(words);
  const std::vector<char*> envp = c_strings(environment);
  const std::filesystem::path input = home.write("stdin", launch.input);
  const auto [reader, writer] = open_channel(launch.on_terminal);

  id_ = fork();
  if (id_ == 0) {
    if (launch.prepare) {
      launch.prepare();
    }
    if (setpgid(0, 0) == 0 && chdir(home.path().c_str()) == 0 && dup2(writer, STDERR_FILENO) >= 0 &&
        dup2(open(input.c_str(), O_RDONLY), STDIN_FILENO) >= 0 &&
        dup2(creat(output_.c_str(), 0600), STDOUT_FILENO) >= 0) {
      execve(argv[0], argv.data(), envp.data());
    }
    _exit(127);
  }
  if (id_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start mulbench");
  }
  close(writer);
  messages_ = reader;
}

Process::~Process() {
  if (id_ > 0) {
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(messages_);
}

bool Process::read_messages() {
  pollfd watched{messages_, POLLIN, 0};
  if (poll(&watched, 1, kPatienceMilliseconds) == 0) {
    throw std::runtime_error("mulbench or a worker is still running, after: " + err_);
  }
  std::array<char, 4096> buffer{};
  const ssize_t count = read(messages_, buffer.data(), buffer.size());
  err_.append(buffer.data(), std::max<ssize_t>(count, 0));
  return count > 0;
}

bool Process::await_message(const std::string& text) {
  while (err_.find(text) == std::string::npos) {
    if (!read_messages()) {
      return false;
    }
  }
  return true;
}

Outcome Process::finish() {
  while (read_messages()) {
  }
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(output_), err_};
}

}  // namespace mulbench::test
