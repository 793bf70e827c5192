#include <csignal>
#include <fstream>
#include <stdexcept>
#include <thread>

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/worker/system.h"

namespace mulbench::worker {
namespace {

namespace fs = std::filesystem;

std::string first_line(const fs::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line.empty() ? "unknown" : line;
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (const size_t colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos) {
      return line.substr(colon + 2);
    }
  }
  return "unknown";
}

std::string power_source() {
  std::error_code no_such_folder;
  std::string source = "unknown";
  for (const auto& supply : fs::directory_iterator("/sys/class/power_supply", no_such_folder)) {
    if (first_line(supply.path() / "type") == "Mains" && source != "mains") {
      source = first_line(supply.path() / "online") == "1" ? "mains" : "battery";
    }
  }
  return source;
}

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
    pollfd watched{descriptor, 0, 0};  // with no events asked for, poll() waits for an error or a hang-up
    while (poll(&watched, 1, -1) < 0 && errno == EINTR) {
    }
    if ((watched.revents & (POLLERR | POLLHUP)) != 0) {
      _exit(1);
    }
  }).detach();
}

void continue_watched(const std::function<void(bool crashed, int code)>& report) {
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

int64_t resident_megabytes() {
  int64_t reserved = 0;
  if (int64_t pages = 0; std::ifstream("/proc/self/statm") >> reserved >> pages) {
    return (pages * sysconf(_SC_PAGESIZE)) >> 20;
  }
  rusage usage{};  // only the peak is known
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss >> 20;
#else
  return usage.ru_maxrss >> 10;
#endif
}

fs::path executable_path(const char* argv0) {
  std::error_code no_proc;
  const fs::path path = fs::read_symlink("/proc/self/exe", no_proc);
  return no_proc ? fs::weakly_canonical(argv0) : path;
}

fs::path user_data_directory() {
  if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && *data == '/') {
    return data;
  }
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? fs::path(home) / ".local" / "share" : fs::path();
}

Facts machine_facts() {
  utsname system{};
  uname(&system);
  const char* host = std::getenv("MULBENCH_HOST");
  return {{"host", host != nullptr && *host != 0 ? host : system.nodename},
          {"os", fmt::format("{} {} {}", system.sysname, system.release, system.machine)},
          {"cpu", processor_name()},
          {"governor", first_line("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")},
          {"power", power_source()},
          {"mulbench", MULBENCH_VERSION},
          {"compiler", MULBENCH_COMPILER},
          {"flags", MULBENCH_FLAGS}};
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

}  // namespace mulbench::worker
