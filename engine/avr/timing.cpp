#include "engine/avr/timing.h"

namespace mulbench::avr {
namespace {

int atmega_cycles(Op op, const Chip& chip) {
  switch (form_of(op).kind) {
    case Kind::Multiplies:
    case Kind::Loads:
    case Kind::Stores:
    case Kind::Pops:
    case Kind::Pushes:
      return 2;
    case Kind::ReadsFlash:
      return 3;
    case Kind::Calls:
      return (op == Op::Call ? 2 : 1) + chip.return_address_bytes();
    case Kind::Returns:
      return 2 + chip.return_address_bytes();
    default:
      return op == Op::Adiw || op == Op::Sbiw || op == Op::Sbi || op == Op::Cbi ? 2 : 1;
  }
}

}  // namespace

int xmega_extra_cycles(const Instruction& instruction) {
  const InstructionForm& form = form_of(instruction.op);
  // `ld r, Y` and `ldd r, Y+0` are one opcode, with the timing of the first.
  const bool plain_address = form.pointer != 0 && form.step != Step::PreDecrement && instruction.k == 0;
  switch (form.kind) {
    case Kind::Loads:
      return plain_address ? 0 : 1;
    case Kind::Stores:
      return plain_address ? -1 : 0;
    case Kind::Pushes:
    case Kind::Calls:
      return -1;
    case Kind::Skips:
      return form.op == Op::Sbic || form.op == Op::Sbis ? 1 : 0;
    default:
      return form.op == Op::Sbi || form.op == Op::Cbi ? -1 : 0;
  }
}

int straight_line_cycles(const Instruction& instruction, const Chip& chip) {
  return atmega_cycles(instruction.op, chip) + (chip.xmega ? xmega_extra_cycles(instruction) : 0);
}

}  // namespace mulbench::avr
