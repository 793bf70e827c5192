#include "engine/avr/leak_tracker.h"

#include <algorithm>

namespace mulbench::avr {
namespace {

// A carry takes a bit's influence to all the bits above it.
unsigned with_higher_bits(unsigned marks) {
  return marks | (0U - marks);
}

uint8_t all_if(bool marked) {
  return marked ? 0xff : 0;
}

}  // namespace

LeakTracker::LeakTracker(const Chip& chip)
    : chip_(chip), marks_(chip.ram_end + 1), noted_(chip.flash_bytes / 2) {}

void LeakTracker::mark(int address, int size, uint8_t bits) {
  std::fill_n(marks_.begin() + address, size, bits);
}

void LeakTracker::clear_marks() {
  std::ranges::fill(marks_, 0);
}

bool LeakTracker::is_marked(int address, int size) const {
  return std::ranges::any_of(std::span(marks_).subspan(address, size),
                             [](uint8_t bits) { return bits != 0; });
}

void LeakTracker::note(uint32_t address, bool is_branch, bool depends) {
  if (depends && !noted_[address / 2]) {
    noted_[address / 2] = true;
    leaks_.push_back({address, is_branch});
  }
}

void LeakTracker::set_flags(uint8_t flags, bool marked) {
  marks_[kStatus] = marked ? marks_[kStatus] | flags : marks_[kStatus] & ~flags;
}

void LeakTracker::spread_in_pair(int low) {
  const unsigned pair = with_higher_bits(marks_[low] | marks_[low + 1] << 8U);
  marks_[low] = static_cast<uint8_t>(pair);
  marks_[low + 1] = static_cast<uint8_t>(pair >> 8U);
}

uint8_t LeakTracker::read(int address, uint32_t reader) {
  if (marks_peripherals_ && chip_.is_peripheral(address)) {
    peripheral_read_ = peripheral_read_.value_or(reader);
    return 0xff;
  }
  return marks_[address];
}

void LeakTracker::follow(const Access& access) {
  using enum Op;
  const Instruction& instruction = access.decoded.instruction;
  switch (instruction.op) {
    case Add:
    case Adc:
    case Sub:
    case Sbc:
    case Cp:
    case Cpc:
    case Subi:
    case Sbci:
    case Cpi:
    case Neg:
      follow_sum(instruction);
      break;
    case And:
    case Or:
    case Eor:
    case Andi:
    case Ori:
    case Com:
    case Inc:
    case Dec:
      follow_logic(instruction, access.data);
      break;
    case Asr:
    case Lsr:
    case Ror:
      follow_shift(instruction);
      break;
    case Mul:
    case Muls:
    case Mulsu:
    case Fmul:
    case Fmuls:
    case Fmulsu:
      marks_[0] = marks_[1] = all_if((marks_[instruction.d] | marks_[instruction.r]) != 0);
      set_flags(kZero | kCarry, marks_[0] != 0);
      break;
    default:
      instruction.op >= LdX&& instruction.op <= ElpmInc ? follow_memory(access) : follow_rest(access);
  }
}

void LeakTracker::follow_sum(const Instruction& instruction) {
  using enum Op;
  const Op op = instruction.op;
  const bool chains = op == Sbc || op == Cpc || op == Sbci;  // these can only clear Z
  const bool has_two = op != Subi && op != Sbci && op != Cpi && op != Neg;
  const unsigned carry = chains || op == Adc ? marks_[kStatus] & kCarry : 0;
  const unsigned first = marks_[instruction.d];
  const bool with_itself = has_two && instruction.d == instruction.r;
  const bool shifts = with_itself && (op == Add || op == Adc);
  // A register less itself leaves only the borrow.
  const unsigned inputs =
      carry | (with_itself && !shifts ? 0 : first | (has_two ? marks_[instruction.r] : 0));
  const bool zero_was_marked = chains && (marks_[kStatus] & kZero) != 0;
  set_flags(kSumFlags, inputs != 0);
  set_flags(kZero, inputs != 0 || zero_was_marked);
  if (shifts) {
    set_flags(kCarry, first >= 0x80);
  }
  if (op != Cp && op != Cpc && op != Cpi) {
    marks_[instruction.d] = static_cast<uint8_t>(shifts ? first << 1U | carry : with_higher_bits(inputs));
  }
}

// A public 0 settles a bit of `and`, and a public 1 a bit of `or`.
void LeakTracker::follow_logic(const Instruction& instruction, std::span<const uint8_t> data) {
  using enum Op;
  uint8_t& first = marks_[instruction.d];
  const uint8_t second = marks_[instruction.r];
  const uint8_t flip = all_if(instruction.op == Or || instruction.op == Ori);
  switch (instruction.op) {
    case And:
    case Or:
      first = (first & (second | (data[instruction.r] ^ flip))) | (second & (data[instruction.d] ^ flip));
      break;
    case Andi:
    case Ori:
      first &= instruction.k ^ flip;
      break;
    case Eor:
      first = instruction.d == instruction.r ? 0 : first | second;
      break;
    case Com:
      set_flags(kCarry, false);
      break;
    default:
      first = static_cast<uint8_t>(with_higher_bits(first));
  }
  set_flags(kZero, first != 0);
  set_flags(kNegative | kSign, first >= 0x80);
  set_flags(kOverflow, first != 0 && (instruction.op == Inc || instruction.op == Dec));
}

void LeakTracker::follow_shift(const Instruction& instruction) {
  const unsigned before = marks_[instruction.d];
  const unsigned from_carry = instruction.op == Op::Ror ? (marks_[kStatus] & kCarry) << 7U : 0;
  const unsigned top = instruction.op == Op::Asr ? before & 0x80U : from_carry;
  marks_[instruction.d] = static_cast<uint8_t>(before >> 1U | top);
  set_flags(kCarry, (before & 1U) != 0);
  set_flags(kNegative, top != 0);
  set_flags(kZero, marks_[instruction.d] != 0);
  set_flags(kOverflow | kSign, ((before & 1U) | top) != 0);
}

// What is read from a marked address, or written to one, is marked.
void LeakTracker::follow_memory(const Access& access) {
  const Instruction& instruction = access.decoded.instruction;
  const InstructionForm& form = *access.decoded.form;
  const int pointer = form.kind == Kind::Pushes || form.kind == Kind::Pops ? kStackPointer : form.pointer;
  const bool paged = is_elpm(form.op);
  const uint8_t moved = all_if((pointer != 0 && (marks_[pointer] | marks_[pointer + 1]) != 0) ||
                               (paged && marks_[kIoStart + kIoRampz] != 0));
  note(access.address, false, moved != 0);
  if (form.step != Step::None && moved != 0) {
    spread_in_pair(pointer);
    marks_[kIoStart + kIoRampz] |= all_if(paged);
  }
  if (form.kind == Kind::Stores || form.kind == Kind::Pushes) {
    marks_[access.target] = marks_[instruction.r] | moved;
  } else if (form.kind == Kind::ReadsFlash) {
    marks_[instruction.d] = all_if(access.target >= marked_flash_) | moved;
  } else {
    marks_[instruction.d] = read(static_cast<int>(access.target), access.address) | moved;
  }
}

void LeakTracker::follow_rest(const Access& access) {
  using enum Op;
  const Instruction& instruction = access.decoded.instruction;
  const auto [op, d, r, bit_number, k] = instruction;
  const auto bit = static_cast<uint8_t>(1U << bit_number);
  const auto branch_on = [&](unsigned marks) { note(access.address, true, marks != 0); };
  switch (op) {
    case Movw:
      marks_[d + 1] = marks_[r + 1];
      [[fallthrough]];
    case Mov:
      marks_[d] = marks_[r];
      break;
    case Ldi:
      marks_[d] = 0;
      break;
    case Adiw:
    case Sbiw:
      spread_in_pair(d);
      set_flags(kShiftFlags, marks_[d + 1] != 0);
      break;
    case Swap:
      marks_[d] = static_cast<uint8_t>(marks_[d] << 4U | marks_[d] >> 4U);
      break;
    case In:
      marks_[d] = read(kIoStart + k, access.address);
      break;
    case Out:
      marks_[kIoStart + k] = marks_[r];
      break;
    case Sbi:
    case Cbi:
      marks_[kIoStart + k] &= ~bit;
      break;
    case Bld:
      marks_[d] = (marks_[d] & ~bit) | (all_if((marks_[kStatus] & kTransfer) != 0) & bit);
      break;
    case Bst:
      set_flags(kTransfer, (marks_[d] & bit) != 0);
      break;
    case Bset:
    case Bclr:
      set_flags(bit, false);
      break;
    case Cpse:
      branch_on(d == r ? 0 : marks_[d] | marks_[r]);
      break;
    case Sbic:
    case Sbis:
      branch_on(read(kIoStart + k, access.address) & bit);
      break;
    case Sbrc:
    case Sbrs:
      branch_on(marks_[r] & bit);
      break;
    case Brbs:
    case Brbc:
      branch_on(marks_[kStatus] & bit);
      break;
    case Ijmp:
    case Icall:
    case Eijmp:
    case Eicall:
      branch_on(marks_[30] | marks_[31] | (op == Eijmp || op == Eicall ? marks_[kIoStart + kIoEind] : 0));
      break;
    case Ret:
      note(access.address, true, is_marked(static_cast<int>(access.target), chip_.return_address_bytes()));
      break;
    default:
      break;
  }
  if (access.decoded.form->kind == Kind::Calls) {
    mark(static_cast<int>(access.target), chip_.return_address_bytes(), 0);
  }
}

}  // namespace mulbench::avr
