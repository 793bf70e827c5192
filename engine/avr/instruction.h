// One instruction with its operands, to and from machine code and assembler text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/avr/instruction_set.h"

namespace mulbench::avr {

using Bytes = std::vector<uint8_t>;
using RegisterMask = uint32_t;  // bit n stands for rn

// r2 to r17, r28 and r29: avr-gcc's callers expect these back unchanged.
inline constexpr RegisterMask kCalleeSaved = 0x3003fffc;

constexpr bool holds(RegisterMask mask, int reg) {
  return ((mask >> reg) & 1U) != 0;
}

struct Instruction {
  Op op = Op::Nop;
  uint8_t d = 0;
  uint8_t r = 0;
  uint8_t bit = 0;
  int32_t k = 0;  // constant, displacement, data address, or flash offset or address in words

  bool operator==(const Instruction&) const = default;
};

// Appends the machine code. Throws std::out_of_range if an operand does not fit its field.
void encode(const Instruction& instruction, Bytes& code);

// Empty for an illegal opcode. `second` matters only to two-word instructions.
std::optional<Instruction> decode(uint16_t first, uint16_t second);

// Text that avr-as accepts, with the usual aliases (lsl, rol, clr, brne).
std::string to_assembly(const Instruction& instruction);

// Throws a Fault that names the instruction, and goes on with the reason.
[[noreturn]] void blame(const Instruction& instruction, uint32_t address, const std::string& reason);

RegisterMask registers_written(const Instruction& instruction);
RegisterMask registers_touched(const Instruction& instruction);

}  // namespace mulbench::avr
