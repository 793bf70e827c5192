#include <cerrno>
#include <cstdlib>
#include <fstream>

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "engine/worker/system_posix.h"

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

}  // namespace

bool await_hang_up(int descriptor) {
  pollfd watched{descriptor, 0, 0};  // with no events asked for, poll() waits for an error or a hang-up
  while (poll(&watched, 1, -1) < 0 && errno == EINTR) {
  }
  return (watched.revents & (POLLERR | POLLHUP)) != 0;
}

void describe_hardware(Machine& machine) {
  machine.cpu = processor_name();
  machine.governor = first_line("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
  machine.power = power_source();
}

int64_t resident_megabytes() {
  int64_t reserved = 0;
  if (int64_t pages = 0; std::ifstream("/proc/self/statm") >> reserved >> pages) {
    return (pages * sysconf(_SC_PAGESIZE)) >> 20;
  }
  rusage usage{};  // only the peak is known
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss >> 10;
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

}  // namespace mulbench::worker
