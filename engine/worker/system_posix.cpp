#include "engine/worker/system_posix.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <thread>

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mulbench::worker {
namespace {

namespace fs = std::filesystem;

std::FILE* take(int descriptor, const char* mode, int replacement) {
  std::FILE* stream = fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), mode);
  if (stream == nullptr || dup2(replacement, descriptor) < 0) {
    throw std::runtime_error("standard input, output and error must be open");
  }
  return stream;
}

}  // namespace

ProtocolStreams take_standard_streams() {
  return {take(STDIN_FILENO, "r", open("/dev/null", O_RDONLY | O_CLOEXEC)),
          take(STDOUT_FILENO, "w", STDERR_FILENO)};
}

void follow_parent(std::FILE* replies) {
  std::signal(SIGINT, SIG_IGN);
  std::thread([descriptor = fileno(replies)] {
    if (await_hang_up(descriptor)) {
      _exit(1);
    }
  }).detach();
}

void continue_watched(const ProtocolStreams& /*streams*/, const std::string& /*first_request*/,
                      const std::function<void(bool crashed, int code)>& report) {
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // if a launcher left it ignored, there would be no status to wait for
  const pid_t child = fork();
  if (child < 0) {
    throw std::runtime_error("cannot start a process to watch");
  }
  if (child == 0) {
    return;
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  const bool crashed = WIFSIGNALED(status);
  report(crashed, crashed ? WTERMSIG(status) : WEXITSTATUS(status));
  _exit(0);  // a launcher that saw a failure might end the other workers of its job
}

int64_t machine_megabytes() {
  return (int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE)) >> 20;
}

Machine this_machine() {
  utsname system{};
  uname(&system);
  Machine machine{.host = system.nodename,
                  .os = fmt::format("{} {} {}", system.sysname, system.release, system.machine)};
  describe_hardware(machine);
  return machine;
}

void* load_symbol(const fs::path& library, const char* symbol) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* address = handle == nullptr ? nullptr : dlsym(handle, symbol);
  if (address == nullptr) {
    const char* reason = dlerror();
    throw std::runtime_error(reason != nullptr ? reason : "it has no entry point");
  }
  return address;
}

int times_resumed() {
  static std::atomic<int> count = 0;
  struct sigaction action{};
  action.sa_handler = [](int) { ++count; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGCONT, &action, nullptr);
  return count;
}

}  // namespace mulbench::worker
