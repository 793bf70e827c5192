// Runs `void kernel(uint8_t *result, const uint8_t *a, const uint8_t *b, uint16_t bytes)` that nobody has
// vouched for. Each store is checked as it happens, so a fault names the instruction to blame.
#pragma once

#include <array>
#include <optional>
#include <random>

#include "engine/avr/kernel_runner.h"

namespace mulbench::avr {

struct WatchedCall : KernelCall {
  size_t result_extent = 0;  // one past the highest byte of the result that was written
  bool read_b = false;
  bool ended_in_ret = false;
};

class WatchedRunner {
 public:
  static constexpr int64_t kCycleLimit = 20'000'000;

  WatchedRunner(const Chip& chip, const Image& image, uint32_t entry, uint64_t seed);

  // The result is twice as long as `a`. With an empty `b` both pointers lead to `a`. Throws Fault, as for a
  // store to anything but the result, the stack and the program's variables.
  WatchedCall run(const Bytes& a, const Bytes& b, uint16_t bytes);

  // After a Fault, as far as it got, with no result or profile.
  [[nodiscard]] const WatchedCall& last_call() const { return call_; }
  // The byte address of each instruction that has run so far.
  [[nodiscard]] std::vector<uint32_t> executed() const;

 private:
  struct Buffer {
    int start = 0;
    int size = 0;

    [[nodiscard]] bool holds(int address) const { return address >= start && address < start + size; }
  };
  struct Store {
    uint32_t instruction = 0;
    int address = 0;
  };

  void lay_out(const Bytes& a, const Bytes& b);
  void watch(uint32_t address);
  [[noreturn]] void refuse(const Store& store) const;

  Simulator simulator_;
  Bytes flash_;
  uint32_t entry_;
  std::mt19937_64 random_;
  std::vector<std::optional<Instruction>> decoded_;  // by word address, filled as the program runs
  WatchedCall call_;
  Buffer result_;
  Buffer a_;
  Buffer b_;
  int buffers_end_ = 0;
  std::optional<Store> deepest_;  // of the stores above the buffers, which must prove to be in the stack
  std::array<uint8_t, 32> registers_{};  // as they were before the instruction
};

}  // namespace mulbench::avr
