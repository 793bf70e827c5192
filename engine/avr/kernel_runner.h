// Runs a function such as `void kernel(uint8_t *result, const uint8_t *a, const uint8_t *b)` on one input
// after another.
#pragma once

#include <optional>

#include "engine/avr/simulator.h"
#include "engine/plugin/operands.h"
#include "engine/signature.h"

namespace mulbench::avr {

using plugin::Operands;

struct Buffer {
  int start = 0;
  int size = 0;

  [[nodiscard]] bool holds(int address) const { return address >= start && address < start + size; }
};

// Where a call's buffers lie, and which noise is around them. With the same scene and operands it repeats.
struct Scene {
  Buffer result;
  Buffer a;
  Buffer b;
  Buffer modulus;
  int end = 0;  // of the buffers, above which is the stack
  size_t noise = 0;
  size_t told_bytes = 0;  // what the counts among the arguments say of an operand
};

struct KernelCall {
  Bytes result = {};
  Profile profile = {};
  size_t result_extent = 0;  // one past the highest byte of the result that was written
  bool read_b = false;
};

// Each call puts the operands somewhere else in RAM, and noise in the rest of it and in every register and
// flag that is not an argument. A kernel that depends on any of these gives a wrong result. Each store is
// checked as it happens: one to anything but the result, the stack and the program's variables is a Fault.
class KernelRunner {
 public:
  KernelRunner(const Chip& chip, const Image& image, uint32_t entry, uint64_t seed, Signature signature = {});

  // Little-endian operands. With an empty `b`, that argument leads to `a`.
  KernelCall run(const Bytes& a, const Bytes& b, size_t result_bytes, const CallOptions& options = {});

  Scene lay_out(const Operands& operands, size_t result_bytes);
  KernelCall run(const Scene& scene, const Operands& operands, CallOptions options = {});

  [[nodiscard]] Registers registers_for(const Scene& scene, const Operands& operands) const;
  // Those that hold an argument.
  [[nodiscard]] RegisterMask argument_registers() const;
  // By data address. It goes on for at least kMaxNoiseShift bytes past the end of RAM.
  [[nodiscard]] std::span<const uint8_t> noise_of(const Scene& scene) const {
    return std::span(noise_).subspan(scene.noise);
  }
  static constexpr size_t kMaxNoiseShift = 256;

  // After a Fault, as far as it got, with no result or profile.
  [[nodiscard]] const KernelCall& last_call() const { return call_; }
  // Whether any two calls so far took different numbers of cycles.
  [[nodiscard]] bool cycles_depend_on_input() const { return cycles_varied_; }
  [[nodiscard]] Simulator& simulator() { return simulator_; }
  [[nodiscard]] const Simulator& simulator() const { return simulator_; }
  [[nodiscard]] uint32_t entry() const { return entry_; }

 private:
  void guard(const Scene& scene, const Access& access);
  [[nodiscard]] int width_of(Argument argument) const;

  Simulator simulator_;
  uint32_t entry_;
  Signature signature_;
  plugin::Random random_;
  Bytes noise_;
  KernelCall call_;
  std::optional<int64_t> previous_cycles_;
  bool cycles_varied_ = false;
};

}  // namespace mulbench::avr
