// Runs one function on many inputs at once, each in a byte of the host's vectors, which is some fifty times
// as fast as simavr. It counts no cycles and explains nothing: a lane that it doubts is for simavr to run
// again.
#pragma once

#include <map>

#include "engine/avr/kernel_runner.h"
#include "engine/avr/lanes.h"

namespace mulbench::avr {

// What an instruction was seen to do. A branch's or a skip's outcome counts as its carry in.
enum class Event : uint8_t { InClear, InSet, OutClear, OutSet, NearlyOutSet };
inline constexpr size_t kEvents = 5;

class Lockstep {
 public:
  // `lanes` is the mask of those that met the event, and may be empty.
  using Listener = std::function<void(uint32_t address, Event event, const Lanes& lanes)>;

  // Takes the program and its variables from the runner, which must outlive it.
  explicit Lockstep(KernelRunner& runner);

  // Lane n has inputs[n], and the scene with its noise shifted by n. Returns the mask of the lanes that
  // returned within the limit and broke no rule of the runner's.
  Lanes run(const Scene& scene, std::span<const Operands> inputs, int64_t step_limit,
            const Listener& listener);

  [[nodiscard]] Bytes read(size_t lane, Buffer buffer) const;
  // Of the last run.
  [[nodiscard]] int64_t steps() const { return steps_; }

 private:
  void set_up(std::span<const Operands> inputs);
  void execute(const DecodedInstruction& next);
  void execute_on_registers(const Instruction& instruction);
  template <bool Subtracts, bool WithCarry>
  void sum(Lanes x, Lanes y, Lanes* to);
  template <typename Function>
  void logic(uint8_t d, Lanes y, Function function);
  void shift(const Instruction& instruction);
  void step_by_one(const Instruction& instruction);
  void add_to_word(const Instruction& instruction);
  void multiply(const Instruction& instruction);

  void access_memory(const DecodedInstruction& next);
  void read_flash(const DecodedInstruction& next);
  void transfer(int pointer, int offset, bool stores, bool on_stack, Lanes& value);
  [[nodiscard]] bool may_access(int address, bool stores, bool on_stack, size_t lane) const;
  void move_pointer(int pointer, int by);
  void push(Lanes value);
  Lanes pop();

  void transfer_control(const DecodedInstruction& next);
  void branch(const Lanes& condition, bool when, uint32_t target);
  void jump_each(const Lanes& low, const Lanes& middle, const Lanes& high);
  void finish();
  void set_aside(uint32_t address, const Lanes& lanes);
  void resume_earliest();

  void write(Lanes& row, Lanes value) const;
  void set_flags(uint8_t which, Lanes flags);
  void keep_only(const Lanes& lanes);
  void report(Event event, Lanes lanes, uint8_t bit, bool when_set) const;
  [[nodiscard]] int word_at(int address, size_t lane) const {
    return data_[address][lane] | data_[address + 1][lane] << 8U;
  }

  KernelRunner& runner_;
  Chip chip_;
  int variables_end_;
  std::vector<Lanes> data_;  // registers, I/O and RAM, by address
  std::array<Lanes, 32> at_entry_{};
  Scene scene_;
  const Listener* listener_ = nullptr;

  uint32_t address_ = 0;  // of the instruction in hand
  uint32_t next_ = 0;
  Lanes active_{};
  size_t leader_ = 0;  // an active lane, or kLanes
  // Lanes that took another way, by stack pointer and address. The lowest go first, so that they meet again.
  std::map<std::pair<int, uint32_t>, Lanes> waiting_;
  Lanes returned_{};
  int64_t steps_ = 0;
};

}  // namespace mulbench::avr
