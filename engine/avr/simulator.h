// libsimavr's core, without peripherals, made safe for programs that misbehave.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "engine/avr/chip.h"
#include "engine/avr/image.h"
#include "engine/avr/profiler.h"

struct avr_t;

namespace mulbench::avr {

class LeakTracker;

// An instruction that is about to run.
struct Access {
  uint32_t address;  // its own, in bytes
  const DecodedInstruction& decoded;
  uint32_t target;  // the address in data or flash that it reads or writes; on the stack, the lowest
  std::span<const uint8_t> data;  // the registers, I/O and RAM
};

struct CycleCount {
  int64_t runs = 0;
  int64_t cycles = 0;
};
using CycleCounts = std::vector<CycleCount>;  // by word address

struct CallOptions {
  int64_t cycle_limit = 100'000'000;
  // Called after each instruction, with its byte address and the cycles so far.
  std::function<void(uint32_t address, int64_t cycles)> observer = nullptr;
  // Called before each load and store. It may throw.
  std::function<void(const Access&)> guard = nullptr;
  LeakTracker* leaks = nullptr;
  CycleCounts* counts = nullptr;  // which the call adds to
};

// What a function finds at its entry.
struct Registers {
  std::array<uint8_t, 32> general{};
  uint8_t flags = 0;
  uint8_t rampz = 0;
};

inline constexpr uint8_t kReturnAddressByte = 1;  // each byte of the outermost call's

// Every member throws Fault on bad input, and the simulator stays usable.
class Simulator {
 public:
  Simulator(const Chip& chip, const Image& image);
  ~Simulator();
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;

  // Calls the function at a byte address as avr-gcc would, with up to four 16-bit arguments, and checks that
  // it leaves r1 and the callee-saved registers as it found them.
  Profile call(uint32_t entry, std::span<const uint16_t> arguments, const CallOptions& options = {});
  Profile call_with(uint32_t entry, const Registers& registers, const CallOptions& options);

  // Throws Fault for one that is illegal or is not simulated.
  const DecodedInstruction& instruction_at(uint32_t address) {
    return address / 2 < decoded_.size() && decoded_[address / 2].form != nullptr ? decoded_[address / 2]
                                                                                  : decode_at(address);
  }
  // Where a skip at `address` leads if it is taken.
  [[nodiscard]] uint32_t past_next(uint32_t address) const;
  // The byte address of each instruction that has been reached so far.
  [[nodiscard]] std::vector<uint32_t> reached() const;
  [[nodiscard]] std::span<const uint8_t> flash() const { return std::span(flash_).first(chip_.flash_bytes); }

  // All of SRAM: element 0 is the byte at chip().ram_start.
  [[nodiscard]] std::span<uint8_t> ram();
  [[nodiscard]] std::span<const uint8_t> registers() const;
  [[nodiscard]] const Chip& chip() const { return chip_; }
  // The first RAM address above the program's own variables.
  [[nodiscard]] uint16_t free_ram_start() const { return free_ram_start_; }

  static std::string version();

 private:
  void load(const Image& image);
  void enter(uint32_t entry, const Registers& registers);
  const DecodedInstruction& decode_at(uint32_t address);
  uint32_t checked_target(const DecodedInstruction& next) const;
  int execute(const DecodedInstruction& next);
  void check_convention(const Registers& at_entry) const;
  [[nodiscard]] uint16_t word_at(int data_address) const;
  [[nodiscard]] uint16_t flash_word(uint32_t address) const;

  Chip chip_;
  Bytes flash_;
  Bytes data_;
  std::vector<DecodedInstruction> decoded_;  // by word address, filled as the program runs
  std::unique_ptr<avr_t> core_;
  uint16_t free_ram_start_;
  uint8_t call_count_ = 0;
};

}  // namespace mulbench::avr
