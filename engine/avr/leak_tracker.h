// Follows marked bits through registers, flags and RAM, as TIMECOP has Valgrind do on a host, and notes each
// instruction whose branch or address depends on one.
#pragma once

#include "engine/avr/simulator.h"

namespace mulbench::avr {

struct Leak {
  uint32_t address = 0;
  bool is_branch = false;  // or else the address of a load, a store or a flash read
};

class LeakTracker {
 public:
  explicit LeakTracker(const Chip& chip);

  // By data address, where the registers come first and kStatus is the flags.
  void mark(int address, int size, uint8_t bits = 0xff);
  void mark_flash(uint32_t from) { marked_flash_ = from; }
  // Marks whatever is read from a peripheral.
  void mark_peripherals() { marks_peripherals_ = true; }
  // Of data only. The leaks stay.
  void clear_marks();

  void follow(const Access& access);

  [[nodiscard]] bool is_marked(int address, int size) const;
  // Each instruction once, in the order that they were first met.
  [[nodiscard]] const std::vector<Leak>& leaks() const { return leaks_; }
  [[nodiscard]] std::optional<uint32_t> first_peripheral_read() const { return peripheral_read_; }

 private:
  void follow_memory(const Access& access);
  void follow_sum(const Instruction& instruction);
  void follow_logic(const Instruction& instruction, std::span<const uint8_t> data);
  void follow_shift(const Instruction& instruction);
  void follow_rest(const Access& access);
  void spread_in_pair(int low);
  uint8_t read(int address, uint32_t reader);
  void set_flags(uint8_t flags, bool marked);
  void note(uint32_t address, bool is_branch, bool depends);

  Chip chip_;
  Bytes marks_;  // a bit for each bit of data
  uint32_t marked_flash_ = UINT32_MAX;
  bool marks_peripherals_ = false;
  std::optional<uint32_t> peripheral_read_;
  std::vector<bool> noted_;  // by word address
  std::vector<Leak> leaks_;
};

}  // namespace mulbench::avr
