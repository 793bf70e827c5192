#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <linux/landlock.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "engine/process/tool_posix.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

// All the rights of Landlock's first version.
constexpr uint64_t kEveryRight = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1U) - 1;
constexpr uint64_t kReading = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;
constexpr uint64_t kWriting = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;

void allow(int rules, const fs::path& path, uint64_t rights) {
  if (const int file = open(path.c_str(), O_PATH | O_CLOEXEC); file >= 0) {
    const landlock_path_beneath_attr rule{rights, file};
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(file);
  }
}

// In cores, from either version of control groups. Infinite if the group has no quota.
double quota_of(const fs::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : HUGE_VAL;
}

// Each line is NUMBER:CONTROLLERS:PATH, and a quota on any group above this process binds it too.
double cpu_quota() {
  double least = HUGE_VAL;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    fs::path group = fs::path("/sys/fs/cgroup") / controllers;
    least = std::min(least, quota_of(group));
    for (const fs::path& name : fs::path(path).relative_path()) {
      least = std::min(least, quota_of(group /= name));
    }
  }
  return least;
}

}  // namespace

int usable_cores() {
  cpu_set_t mask;
  const double cores =
      sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : std::thread::hardware_concurrency();
  return std::max(1, static_cast<int>(std::min(cores, cpu_quota())));
}

bool can_confine_tools() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

Confinement::Confinement(const fs::path& writable, const Tool::Files& readable) {
  landlock_ruleset_attr handled{};
  handled.handled_access_fs = kEveryRight;
  rules_ = static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  if (rules_ < 0) {
    throw std::runtime_error("this system has no Landlock to confine a program with");
  }
  allow(
      rules_, writable,
      kWriting | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE);
  allow(rules_, "/dev/null", kWriting);
  for (const char* libraries : {"/etc/ld.so.cache", "/lib64", "/usr/lib64", "/lib/" MULBENCH_MULTIARCH,
                                "/usr/lib/" MULBENCH_MULTIARCH}) {
    allow(rules_, libraries, kReading);
  }
  for (const fs::path& path : readable) {
    allow(rules_, path, kReading);
  }
}

Confinement::~Confinement() {
  close(rules_);
}

bool Confinement::enter() const {
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_landlock_restrict_self, rules_, 0) == 0;
}

}  // namespace mulbench
