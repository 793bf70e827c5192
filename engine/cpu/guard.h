// What the system provides for running a user's function in this process, and surviving its faults.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace mulbench::cpu {

// Throws plugin::Skip on a system where the rest is not written.
void require_guards();

// The address keeps its library loaded. Throws std::runtime_error with the loader's reason.
std::shared_ptr<void> load_function(const std::filesystem::path& library, const std::string& symbol);

// At least `bytes`, between two stretches of memory that cannot be touched.
class GuardedPages {
 public:
  static constexpr size_t kGuardBytes = 1U << 16U;  // a multiple of any system's page

  explicit GuardedPages(size_t bytes);

  [[nodiscard]] std::span<uint8_t> bytes() const { return bytes_; }

 private:
  std::shared_ptr<void> mapping_;
  std::span<uint8_t> bytes_;
};

// As many as every system passes in registers.
using HostArguments = std::array<uintptr_t, 6>;
using HostEntry = void (*)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

struct Mishap {
  std::string what;                                 // reads on from the function's name
  std::optional<uintptr_t> address = std::nullopt;  // that it could not touch
};

// While one exists, signals are caught. One inside another costs nothing, so make one around many calls. All
// must be on one thread.
class Watch {
 public:
  Watch();
  ~Watch();
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  // On x86-64, `noise` fills the other registers and the flags, and those that the caller owns are checked.
  static std::optional<Mishap> call(HostEntry entry, const HostArguments& arguments, uint64_t noise,
                                    double patience_seconds);
};

}  // namespace mulbench::cpu
