// A typed instruction builder: generators call it, and get machine code and a listing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/avr/chip.h"
#include "engine/avr/instruction.h"

namespace mulbench::avr {

struct Reg {
  uint8_t number = 0;
  bool operator==(const Reg&) const = default;
};

// An even register and the next, as movw and adiw take them.
struct Pair {
  uint8_t number = 0;
  [[nodiscard]] constexpr Reg low() const { return {number}; }
  [[nodiscard]] constexpr Reg high() const { return {static_cast<uint8_t>(number + 1)}; }
};

enum class Pointer : uint8_t { X = 26, Y = 28, Z = 30 };

constexpr Pair pair_of(Pointer pointer) {
  return {static_cast<uint8_t>(pointer)};
}

inline constexpr Pair kProduct{0};  // mul leaves its result in r1:r0

enum class Region : uint8_t { A, B, Result, Scratch };

// A byte of a kernel's operands, result or stack frame.
struct Address {
  Region region = Region::A;
  int offset = 0;

  Address operator+(int bytes) const { return {region, offset + bytes}; }
  bool operator==(const Address&) const = default;
};

// The two bytes that a mul multiplies.
struct BytePair {
  Address first;
  Address second;
};

std::string to_string(Address address);  // "a[3]"

struct Line {
  Instruction instruction;
  std::optional<BytePair> product = std::nullopt;
  int runs = 1;   // in one call of the program
  int jumps = 0;  // how many of those it jumps, which takes a cycle more
};

struct Program {
  std::vector<Line> lines;
  std::multimap<size_t, std::string> headings;  // by the index of the line that follows

  void append(const Program& other);
  [[nodiscard]] RegisterMask registers_written() const;
  [[nodiscard]] Bytes machine_code() const;
  // Exact for programs with no skip, whose lines say how often they run.
  [[nodiscard]] int64_t straight_line_cycles(const Chip& chip) const;
  // A file for avr-gcc that defines `symbol`, with `preface` as its opening comment.
  [[nodiscard]] std::string assembly_source(const std::string& symbol, const std::string& preface) const;
};

class Assembler {
 public:
  void add(Reg to, Reg from) { emit({Op::Add, to.number, from.number}); }
  void adc(Reg to, Reg from) { emit({Op::Adc, to.number, from.number}); }
  void sub(Reg to, Reg from) { emit({Op::Sub, to.number, from.number}); }
  void sbc(Reg to, Reg from) { emit({Op::Sbc, to.number, from.number}); }
  void eor(Reg to, Reg from) { emit({Op::Eor, to.number, from.number}); }
  void mov(Reg to, Reg from) { emit({Op::Mov, to.number, from.number}); }
  void movw(Pair to, Pair from) { emit({Op::Movw, to.number, from.number}); }
  void ldi(Reg to, int value) { emit({.op = Op::Ldi, .d = to.number, .k = value}); }
  void com(Reg reg) { emit({Op::Com, reg.number}); }
  void lsr(Reg reg) { emit({Op::Lsr, reg.number}); }
  void lsl(Reg reg) { add(reg, reg); }
  void rol(Reg reg) { adc(reg, reg); }
  void clr(Reg reg) { eor(reg, reg); }  // keeps the carry flag
  void cli() { emit({.op = Op::Bclr, .bit = 7}); }
  void in(Reg to, int port) { emit({.op = Op::In, .d = to.number, .k = port}); }
  void out(int port, Reg from) { emit({.op = Op::Out, .r = from.number, .k = port}); }
  void mul(Reg first, Reg second, BytePair bytes);

  // One byte of a long sum or difference: the lowest takes no carry in.
  void add_byte(bool with_carry, Reg to, Reg from) { with_carry ? adc(to, from) : add(to, from); }
  void sub_byte(bool with_borrow, Reg to, Reg from) { with_borrow ? sbc(to, from) : sub(to, from); }

  void ld(Reg to, Pointer pointer, Step step);
  void st(Pointer pointer, Step step, Reg from);
  // Y and Z only, with a displacement of 0 to 63.
  void ldd(Reg to, Pointer pointer, int displacement);
  void std(Pointer pointer, int displacement, Reg from);

  // Spoils the carry flag: reading it before it is set again throws std::logic_error.
  void move_pointer(Pointer pointer, int bytes);

  void heading(std::string text);
  void emit(const Instruction& instruction);
  void append(const Program& code);
  [[nodiscard]] const Program& body() const { return body_; }

  // The code so far as a function for avr-gcc: it saves the callee-saved registers that the code writes,
  // clears r1 and returns. `also_written` is for the routines that the code calls.
  [[nodiscard]] Program as_function(RegisterMask also_written = 0) const;

 private:
  Program body_;
  bool carry_spoiled_ = false;
};

// A loop that keeps the carry flag. `counter` is from r16 up, and `count` from 1 to 255.
Program repeated(const Assembler& body, Reg counter, int count);
// The same where the count is in the register already, and differs from one entry to the next. `entries` and
// `turns` are over a whole call of the program, as the runs of the body's lines must be.
Program looped(Program body, Reg counter, int entries, int turns);
// For code that runs this many times as often as its lines say.
Program times(Program code, int count);

}  // namespace mulbench::avr
