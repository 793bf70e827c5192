// An outside program that a plugin runs, such as a compiler.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mulbench {

// Searches PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

// Where results that can be worked out again are kept. It may not exist yet.
std::filesystem::path cache_directory();

// How many threads can run at once: the cores in the affinity mask, or fewer under a container's CPU quota.
int usable_cores();

// Whether this system can hold a Tool to its files.
bool can_confine_tools();

// A new folder, removed with all that is in it. Except on Windows, that happens even if this process is
// killed.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ~ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  struct Janitor;

  std::filesystem::path path_;
  std::unique_ptr<Janitor> janitor_;
};

// No shell reads the arguments. The program and its children end when this is destroyed, or this process
// dies.
class Tool {
 public:
  using Files = std::vector<std::filesystem::path>;

  // arguments[0] is the program's path. With `confined_to`, it and its children can write only in
  // `directory`, and read besides only those files and folders and the system's libraries. Throws
  // std::runtime_error if it cannot start so.
  Tool(const std::vector<std::string>& arguments, const std::filesystem::path& directory,
       const std::optional<Files>& confined_to = std::nullopt);
  ~Tool();
  Tool(const Tool&) = delete;
  Tool& operator=(const Tool&) = delete;

  // Collects output for at most `patience`. The exit status once it has ended; 128 and up for a crash.
  std::optional<int> wait(std::chrono::milliseconds patience);
  // Both of its streams so far, up to the last 16 MB. Lines end in \n on every system.
  [[nodiscard]] const std::string& output() const { return output_; }

 private:
  struct Processes;

  void keep(std::string_view text) {
    constexpr size_t kMaxOutput = 16 << 20;
    output_ += text;
    output_.erase(0, output_.size() > kMaxOutput ? kMaxOutput / 2 : 0);
  }

  std::unique_ptr<Processes> processes_;
  std::optional<int> status_;
  std::string output_;
};

}  // namespace mulbench
