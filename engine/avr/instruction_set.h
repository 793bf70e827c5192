// The AVR instruction set as one table, after Microchip's AVR Instruction Set Manual (DS40002198).
// The encoder, the decoder, the listing and the profiler all read it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mulbench::avr {

// clang-format off
enum class Op : uint8_t {
  Add, Adc, Sub, Sbc, And, Or, Eor, Cp, Cpc, Cpse, Mov, Movw,
  Subi, Sbci, Andi, Ori, Cpi, Ldi, Adiw, Sbiw,
  Com, Neg, Swap, Inc, Dec, Asr, Lsr, Ror,
  Mul, Muls, Mulsu, Fmul, Fmuls, Fmulsu,
  LdX, LdXInc, LdXDec, LddY, LdYInc, LdYDec, LddZ, LdZInc, LdZDec, Lds, Pop,
  StX, StXInc, StXDec, StdY, StYInc, StYDec, StdZ, StZInc, StZDec, Sts, Push,
  LpmR0, Lpm, LpmInc, ElpmR0, Elpm, ElpmInc,
  In, Out, Sbi, Cbi, Sbic, Sbis, Sbrc, Sbrs, Bld, Bst, Bset, Bclr,
  Rjmp, Jmp, Ijmp, Eijmp, Rcall, Call, Icall, Eicall, Ret, Brbs, Brbc, Nop, Wdr,
  Reti, Sleep, Break, Spm, SpmInc, Xch, Las, Lac, Lat, Des,
};
// clang-format on

enum class Kind : uint8_t {
  Computes,  // writes register d
  Inspects,  // writes no register
  Multiplies,
  Loads,
  Stores,
  Pops,
  Pushes,
  ReadsFlash,
  Skips,
  Calls,
  Returns,
  Unsupported,  // needs interrupts, a peripheral, or an XMEGA extension that simavr lacks
};

enum class Step : uint8_t { None, PostIncrement, PreDecrement };

struct InstructionForm {
  Op op;
  // Bits, most significant first. Letters are operand fields:
  //   d r  register      D R  register from r16      p q  even register (d, r)      w  r24, r26, r28 or r30
  //   k    constant      s    signed word offset     a    word address              b  bit number
  std::string_view pattern;
  // Assembler text. %d, %r, %k and %b are operands; %s and %a are the offset and the address in bytes.
  std::string_view syntax;
  Kind kind = Kind::Inspects;
  uint8_t pointer = 0;  // the low register of X, Y or Z, where the instruction uses one
  Step step = Step::None;

  [[nodiscard]] constexpr int words() const { return static_cast<int>(pattern.size()) / 16; }
};

constexpr bool is_elpm(Op op) {
  return op == Op::ElpmR0 || op == Op::Elpm || op == Op::ElpmInc;
}

// A branch or a skip.
constexpr bool is_conditional(Op op) {
  return op == Op::Cpse || (op >= Op::Sbic && op <= Op::Sbrs) || op == Op::Brbs || op == Op::Brbc;
}

std::span<const InstructionForm> instruction_forms();
const InstructionForm& form_of(Op op);

}  // namespace mulbench::avr
