// Byte arithmetic without registers or addresses. A generator says what is computed from what; the order of
// the steps, the loads and stores, and the registers are settled afterwards.
#pragma once

#include <cstdint>
#include <vector>

namespace mulbench::avr::kernels {

// A byte that is computed once and never changes.
using Value = uint16_t;
inline constexpr Value kZero = 0;
using Number = std::vector<Value>;  // little-endian

// `count` bytes from `start`, with zeros past the end.
Number slice(const Number& number, int start, int count);
Number joined(Number low, const Number& high);

// clang-format off
enum class Code : uint8_t {
  Add, Adc, And, Eor,  // these commute
  Sub, Sbc, Com, Asr,
  Mul,                 // high:out = x * y
  CarryMask,           // out = 0xff if the carry flag is set, else 0
  SetCarry,            // carry flag = (y != 0)
  // Only spilling adds these.
  Load,
  LoadBriefly,         // into r0 or r1, for the next instruction alone
  Store,
  Copy,
  KeepProduct,         // moves x and y, or x alone, out of r0 and r1
};
// clang-format on

constexpr bool commutes(Code code) {
  return code <= Code::Eor;
}
constexpr bool overwrites_x(Code code) {
  return code <= Code::Asr;
}

struct Node {
  Code code = Code::Add;
  Value x = kZero;
  Value y = kZero;
  Value out = kZero;
  Value high = kZero;
  uint8_t spare_registers = 0;  // to be left free before a mul
  const char* note = nullptr;   // for the listing
};

// When a step runs. Moving a sum next to the step that makes or needs its bytes saves a store and a load.
enum class Timing : uint8_t {
  InOrder,
  AsSoonAsPossible,
  WhenNeeded,
  // Right after the steps before it have first, or last, had its operands in registers.
  AfterFirstUse,
  AfterLastUse,
};

// Values 1 to `bytes` are a, and the next `bytes` are b.
struct Computation {
  int bytes = 0;
  int values = 0;
  std::vector<Node> nodes;
  Number result;

  [[nodiscard]] bool is_input(Value value) const { return value <= 2 * bytes; }
  [[nodiscard]] bool is_from_b(Value value) const { return value > bytes && is_input(value); }
  [[nodiscard]] int input_offset(Value value) const { return (value - 1) % bytes; }
};

class Dataflow {
 public:
  explicit Dataflow(int bytes);

  [[nodiscard]] Number operand(int index) const;

  // A step is never interrupted, and the carry flag does not outlive it.
  void begin_step(Timing timing, const char* note);
  Value emit(Code code, Value x = kZero, Value y = kZero);
  Number multiply(Value x, Value y, int spare_registers = 0);

  // Puts the steps in the order that their timings ask for.
  [[nodiscard]] Computation schedule(Number result) const;

 private:
  struct Step {
    int first_node = 0;
    int end_node = 0;
    Timing timing = Timing::InOrder;
    const char* note = nullptr;
  };

  Value new_value();
  void place(int step, std::vector<bool>& placed, std::vector<Node>& order) const;

  int bytes_;
  std::vector<Node> nodes_;
  std::vector<Step> steps_;
  std::vector<int> step_of_;  // by value; -1 for the inputs
};

// How a long sum is scheduled.
struct Pace {
  Timing timing = Timing::InOrder;
  int piece = 0;  // bytes to a step; 0 for all of them
};

// One carry chain, from the lowest byte up. Between its pieces the carry waits in a register, which costs two
// cycles unless the pieces end up next to each other.
class CarryChain {
 public:
  // Continues the current step.
  CarryChain(Dataflow& flow, bool subtracts) : flow_(flow), subtracts_(subtracts) {}
  // Begins a step.
  CarryChain(Dataflow& flow, bool subtracts, Pace pace, const char* note);

  void carry_in(Value mask);
  // Begins another step if a piece starts at this byte.
  void reach(int position);
  // Emits nothing for a zero that is added before any carry can have come.
  Value next(Value x, Value y);
  Number next(Number x, const Number& y);
  [[nodiscard]] bool may_carry() const { return may_carry_; }

 private:
  Dataflow& flow_;
  bool subtracts_;
  Pace pace_;
  const char* note_ = nullptr;
  bool may_carry_ = false;
};

}  // namespace mulbench::avr::kernels
