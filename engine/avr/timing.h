// Instruction timing that simavr does not give, from the AVR Instruction Set Manual (DS40002198).
#pragma once

#include "engine/avr/chip.h"
#include "engine/avr/instruction.h"

namespace mulbench::avr {

// Cycles on an XMEGA, with its data in internal SRAM, minus cycles on an ATmega.
int xmega_extra_cycles(const Instruction& instruction);

// Cycles of an instruction that does not jump or skip. It may call or return.
int straight_line_cycles(const Instruction& instruction, const Chip& chip);

}  // namespace mulbench::avr
