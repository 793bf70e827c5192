#include <array>
#include <cerrno>
#include <cstdlib>

#include <mach-o/dyld.h>
#include <mach/mach.h>
#include <sys/event.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/sysctl.h>

#include "engine/tool.h"
#include "engine/worker/system_posix.h"

namespace mulbench::worker {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kPowerInterval{10};  // each answer costs a process

// IOKit knows too, but it may not be used after fork().
std::string ask_power_source() {
  try {
    Tool tool({"/usr/bin/pmset", "-g", "batt"}, "/");
    tool.wait(std::chrono::seconds(2));
    const auto says = [&](const char* words) { return tool.output().find(words) != std::string::npos; };
    return says("'AC Power'") ? "mains" : says("'Battery Power'") ? "battery" : "unknown";
  } catch (const std::runtime_error&) {
    return "unknown";
  }
}

std::string power_source() {
  static std::string source;
  static Clock::time_point asked;
  if (source.empty() || Clock::now() - asked > kPowerInterval) {
    source = ask_power_source();
    asked = Clock::now();
  }
  return source;
}

}  // namespace

// poll() reports a hang-up here only along with an event that was asked for.
bool await_hang_up(int descriptor) {
  struct stat file{};
  if (fstat(descriptor, &file) != 0 || !(S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode))) {
    return false;
  }
  const int queue = kqueue();
  struct kevent event{};
  EV_SET(&event, descriptor, EVFILT_WRITE, EV_ADD | EV_CLEAR, 0, 0, nullptr);
  if (kevent(queue, &event, 1, nullptr, 0, nullptr) < 0) {
    return errno == EPIPE;
  }
  while ((event.flags & EV_EOF) == 0) {
    if (kevent(queue, nullptr, 0, &event, 1, nullptr) < 0 && errno != EINTR) {
      return false;
    }
  }
  return true;
}

void describe_hardware(Machine& machine) {
  std::array<char, 256> name{};
  if (size_t size = name.size() - 1;
      sysctlbyname("machdep.cpu.brand_string", name.data(), &size, nullptr, 0) == 0) {
    machine.cpu = name.data();
  }
  machine.power = power_source();
}

// The footprint counts pages that have been compressed, which the resident size does not.
int64_t resident_megabytes() {
  task_vm_info_data_t memory{};
  mach_msg_type_number_t count = TASK_VM_INFO_COUNT;
  task_info(mach_task_self(), TASK_VM_INFO, reinterpret_cast<task_info_t>(&memory), &count);
  return static_cast<int64_t>(memory.phys_footprint >> 20U);
}

fs::path executable_path(const char* argv0) {
  std::array<char, MAXPATHLEN> path{};
  uint32_t size = path.size();
  return fs::weakly_canonical(_NSGetExecutablePath(path.data(), &size) == 0 ? path.data() : argv0);
}

fs::path user_data_directory() {
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? fs::path(home) / "Library" / "Application Support" : fs::path();
}

}  // namespace mulbench::worker
