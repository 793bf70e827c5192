#include "engine/process/tool_posix.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mulbench {
namespace {

constexpr int kCannotStart = 127;
constexpr int kSignalled = 128;
constexpr int kMostDescriptors = 1024;

std::system_error last_error(const std::string& what) {
  return {errno, std::generic_category(), what};
}

std::array<int, 2> new_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw last_error("cannot make a pipe");
  }
  for (const int end : ends) {
    fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  return ends;
}

void close_all_but(int kept) {
  for (int descriptor = 0; descriptor < kMostDescriptors; ++descriptor) {
    if (descriptor != kept) {
      close(descriptor);
    }
  }
}

// Removes the folder once `lifeline` closes. Its own process group keeps Ctrl-C from it.
[[noreturn]] void become_janitor(int lifeline, const char* folder) {
  setpgid(0, 0);
  if (dup2(lifeline, STDIN_FILENO) >= 0) {
    close_all_but(STDIN_FILENO);
    execl("/bin/sh", "sh", "-c", R"(read -r _; command -p rm -rf -- "$0")", folder, nullptr);
  }
  _exit(kCannotStart);
}

// Leads a new process group, and kills it once `lifeline` closes, which even SIGKILL of its parent brings
// about.
[[noreturn]] void guard_group(int lifeline) {
  setpgid(0, 0);
  close_all_but(lifeline);
  for (char byte = 0; read(lifeline, &byte, 1) < 0 && errno == EINTR;) {
  }
  kill(-getpid(), SIGKILL);
  _exit(0);
}

[[noreturn]] void become(char* const* arguments, const char* directory, pid_t group, int output,
                         const std::optional<Confinement>& confinement) {
  const int nothing = open("/dev/null", O_RDONLY);
  if (setpgid(0, group) == 0 && chdir(directory) == 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
      dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0) {
    // A confined program gets none of the user's settings, and has no other place for temporary files.
    const std::array<const char*, 3> bare{"TMPDIR=.", "PATH=/usr/bin:/bin", nullptr};
    if (!confinement) {
      execv(arguments[0], arguments);
    } else if (confinement->enter()) {
      execve(arguments[0], arguments, const_cast<char* const*>(bare.data()));
    }
  }
  _exit(kCannotStart);
}

int reap(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status);
}

bool is_program(const std::filesystem::path& file) {
  std::error_code missing;
  return std::filesystem::is_regular_file(file, missing) && access(file.c_str(), X_OK) == 0;
}

}  // namespace

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (const auto file = std::filesystem::path(folder) / name; !folder.empty() && is_program(file)) {
      return std::filesystem::absolute(file);
    }
  }
  return std::nullopt;
}

std::filesystem::path cache_directory() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/') {
    return std::filesystem::path(cache) / "mulbench";
  }
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : ".") / ".cache" / "mulbench";
}

struct ScratchDirectory::Janitor {
  pid_t process;
  int lifeline;
};

ScratchDirectory::ScratchDirectory() {
  std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path() / "mulbench-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) {
    throw last_error("cannot make " + name);
  }
  path_ = name;
  const std::array<int, 2> lifeline = new_pipe();
  const pid_t janitor = fork();
  if (janitor == 0) {
    become_janitor(lifeline[0], name.c_str());
  }
  close(lifeline[0]);
  janitor_ = std::make_unique<Janitor>(Janitor{janitor, lifeline[1]});
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  if (janitor_->process > 0) {
    kill(janitor_->process, SIGKILL);
    reap(janitor_->process);
  }
  close(janitor_->lifeline);
}

struct Tool::Processes {
  pid_t program = -1;
  pid_t guard = -1;
  int lifeline = -1;
  int output = -1;
};

Tool::Tool(const std::vector<std::string>& arguments, const std::filesystem::path& directory,
           const std::optional<Files>& confined_to)
    : processes_(std::make_unique<Processes>()) {
  if (!is_program(arguments.at(0))) {
    throw std::runtime_error(arguments[0] + " is not a program");
  }
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) {
    pointers.push_back(const_cast<char*>(argument.c_str()));
  }
  pointers.push_back(nullptr);
  std::optional<Confinement> confinement;
  if (confined_to) {
    Files readable = *confined_to;
    readable.emplace_back(arguments[0]);
    confinement.emplace(directory, readable);
  }

  const std::array<int, 2> lifeline = new_pipe();
  const std::array<int, 2> output = new_pipe();
  processes_->guard = fork();
  if (processes_->guard == 0) {
    guard_group(lifeline[0]);
  }
  if (processes_->guard > 0 && setpgid(processes_->guard, processes_->guard) == 0) {
    processes_->program = fork();
  }
  if (processes_->program == 0) {
    become(pointers.data(), directory.c_str(), processes_->guard, output[1], confinement);
  }
  const int cause = errno;
  close(lifeline[0]);
  close(output[1]);
  processes_->lifeline = lifeline[1];
  processes_->output = output[0];
  if (processes_->program < 0) {
    close(processes_->lifeline);
    close(processes_->output);
    throw std::system_error(cause, std::generic_category(), "cannot start " + arguments[0]);
  }
  setpgid(processes_->program, processes_->guard);  // in case it is destroyed before the child gets that far
}

Tool::~Tool() {
  kill(-processes_->guard, SIGKILL);
  close(processes_->lifeline);
  close(processes_->output);
  reap(processes_->guard);
  if (!status_) {
    reap(processes_->program);
  }
}

std::optional<int> Tool::wait(std::chrono::milliseconds patience) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + patience;
  std::array<char, 16384> buffer{};
  while (!status_) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    pollfd readable{processes_->output, POLLIN, 0};
    if (poll(&readable, 1, static_cast<int>(std::max<int64_t>(left, 0))) > 0) {
      const ssize_t count = read(processes_->output, buffer.data(), buffer.size());
      if (count > 0) {
        keep({buffer.data(), static_cast<size_t>(count)});
      } else if (count == 0) {
        status_ = reap(processes_->program);
      }
    }
    if (left <= 0) {
      break;
    }
  }
  return status_;
}

}  // namespace mulbench
