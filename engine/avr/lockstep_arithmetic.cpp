// The instructions of a Lockstep that work on registers and flags, after the AVR Instruction Set Manual.
#include <utility>

#include "engine/avr/lockstep.h"

namespace mulbench::avr {
namespace {

constexpr uint8_t flags_if_negative(uint8_t byte, uint8_t flags) {
  return mask_if(static_cast<int8_t>(byte) < 0) & flags;
}

// Z, N, V and S, where the top bit of `overflow` is V.
constexpr uint8_t flags_of(uint8_t result, uint8_t overflow) {
  return (mask_if(result == 0) & kZero) |
         (flags_if_negative(result, kNegative | kSign) ^ flags_if_negative(overflow, kOverflow | kSign));
}

}  // namespace

void Lockstep::write(Lanes& row, Lanes value) const {
  row =
      each_lane([](uint8_t old, uint8_t fresh, uint8_t active) { return (old & ~active) | (fresh & active); },
                row, value, active_);
}

void Lockstep::set_flags(uint8_t which, Lanes flags) {
  data_[kStatus] = each_lane(
      [which](uint8_t old, uint8_t fresh, uint8_t active) { return old ^ ((old ^ fresh) & active & which); },
      data_[kStatus], flags, active_);
}

void Lockstep::report(Event event, Lanes lanes, uint8_t bit, bool when_set) const {
  if (listener_ == nullptr) {
    return;
  }
  lanes =
      each_lane([bit, flip = mask_if(when_set)](
                    uint8_t byte, uint8_t active) { return active & (mask_if((byte & bit) == 0) ^ flip); },
                lanes, active_);
  (*listener_)(address_, event, lanes);
}

template <bool Subtracts, bool WithCarry>
void Lockstep::sum(Lanes x, Lanes y, Lanes* to) {
  const Lanes before = data_[kStatus];
  const Lanes result = each_lane(
      [](uint8_t first, uint8_t second, uint8_t status) {
        const uint8_t carry = WithCarry ? status & kCarry : 0;
        return Subtracts ? first - second - carry : first + second + carry;
      },
      x, y, before);
  const Lanes flags = each_lane(
      [](uint8_t first, uint8_t second, uint8_t total, uint8_t status) {
        const uint8_t own = Subtracts ? ~first : first;
        const uint8_t carries = (own & second) | ((own | second) & (Subtracts ? total : ~total));
        const uint8_t all = flags_of(total, carries ^ static_cast<uint8_t>(carries + carries)) |
                            flags_if_negative(carries, kCarry) | (mask_if((carries & 8U) != 0) & kHalfCarry);
        return Subtracts && WithCarry ? all & (status | ~kZero) : all;
      },
      x, y, result, before);
  set_flags(kSumFlags, flags);
  if (to != nullptr) {
    write(*to, result);
  }
  if (listener_ == nullptr) {
    return;
  }
  if (WithCarry) {
    report(Event::InSet, before, kCarry, true);
    report(Event::InClear, before, kCarry, false);
  }
  report(Event::OutSet, flags, kCarry, true);
  report(Event::OutClear, flags, kCarry, false);
  report(Event::NearlyOutSet, each_lane([](uint8_t total) { return Subtracts ? total : ~total; }, result),
         0xff, false);
}

template <typename Function>
void Lockstep::logic(uint8_t d, Lanes y, Function function) {
  const Lanes result = each_lane(function, data_[d], y);
  set_flags(kLogicFlags, each_lane([](uint8_t byte) { return flags_of(byte, 0); }, result));
  write(data_[d], result);
}

void Lockstep::shift(const Instruction& instruction) {
  const Lanes before = data_[instruction.d];
  const Lanes result = each_lane(
      [kept = static_cast<uint8_t>(instruction.op == Op::Asr ? 0x80 : 0),
       rotates = static_cast<uint8_t>(instruction.op == Op::Ror ? kCarry : 0)](uint8_t byte, uint8_t status) {
        return byte >> 1U | (byte & kept) | (mask_if((status & rotates) != 0) & 0x80U);
      },
      before, data_[kStatus]);
  set_flags(kShiftFlags, each_lane(
                             [](uint8_t old, uint8_t fresh) {
                               return flags_of(fresh, fresh ^ mask_if((old & 1U) != 0)) | (old & kCarry);
                             },
                             before, result));
  write(data_[instruction.d], result);
}

void Lockstep::step_by_one(const Instruction& instruction) {
  const bool up = instruction.op == Op::Inc;
  const Lanes result = each_lane(std::plus(), data_[instruction.d], in_all_lanes(up ? 1 : 0xff));
  set_flags(kLogicFlags, each_lane([wrapped = static_cast<uint8_t>(up ? 0x80 : 0x7f)](
                                       uint8_t byte) { return flags_of(byte, mask_if(byte == wrapped)); },
                                   result));
  write(data_[instruction.d], result);
}

// Two sums of bytes, but H stays and Z is of both.
void Lockstep::add_to_word(const Instruction& instruction) {
  const Lanes before = data_[kStatus];
  Lanes& low = data_[instruction.d];
  Lanes& high = data_[instruction.d + 1];
  const Listener* listener = std::exchange(listener_, nullptr);
  if (instruction.op == Op::Adiw) {
    sum<false, false>(low, in_all_lanes(instruction.k), &low);
    sum<false, true>(high, {}, &high);
  } else {
    sum<true, false>(low, in_all_lanes(instruction.k), &low);
    sum<true, true>(high, {}, &high);
  }
  listener_ = listener;
  set_flags(kHalfCarry | kZero,
            each_lane([](uint8_t status, uint8_t x,
                         uint8_t y) { return (status & kHalfCarry) | (mask_if((x | y) == 0) & kZero); },
                      before, low, high));
}

void Lockstep::multiply(const Instruction& instruction) {
  using enum Op;
  const Op op = instruction.op;
  const Lanes x = data_[instruction.d];
  const Lanes y = data_[instruction.r];
  Lanes low = each_lane(std::multiplies(), x, y);
  // A negative factor counts 256 too much as an unsigned one.
  Lanes high = each_lane(
      [x_signed = mask_if(op != Mul && op != Fmul), y_signed = mask_if(op == Muls || op == Fmuls)](
          uint8_t first, uint8_t second) {
        return (static_cast<uint16_t>(first * second) >> 8U) - flags_if_negative(first & x_signed, second) -
               flags_if_negative(second & y_signed, first);
      },
      x, y);
  set_flags(kCarry, each_lane([](uint8_t byte) { return flags_if_negative(byte, kCarry); }, high));
  if (op == Fmul || op == Fmuls || op == Fmulsu) {
    high = each_lane([](uint8_t top, uint8_t bottom) { return top << 1U | bottom >> 7U; }, high, low);
    low = each_lane(std::plus(), low, low);
  }
  set_flags(kZero, each_lane([](uint8_t top,
                                uint8_t bottom) { return mask_if(static_cast<uint8_t>(top | bottom) == 0); },
                             high, low));
  write(data_[0], low);
  write(data_[1], high);
}

void Lockstep::execute_on_registers(const Instruction& instruction) {
  using enum Op;
  const auto [op, d, r, bit_number, k] = instruction;
  const auto bit = static_cast<uint8_t>(1U << bit_number);
  const auto with_bit = [bit](const Lanes& row, const Lanes& mask) {
    return each_lane([bit](uint8_t byte, uint8_t set) { return (byte & ~bit) | (set & bit); }, row, mask);
  };
  const auto has = [](const Lanes& row, uint8_t bits) {
    return each_lane([bits](uint8_t byte) { return mask_if((byte & bits) != 0); }, row);
  };
  Lanes& to = data_[d];
  const Lanes second = op >= Subi && op <= Ldi ? in_all_lanes(k) : data_[r];
  // clang-format off
  switch (op) {
    case Add: sum<false, false>(to, second, &to); break;
    case Adc: sum<false, true>(to, second, &to); break;
    case Sub: case Subi: sum<true, false>(to, second, &to); break;
    case Sbc: case Sbci: sum<true, true>(to, second, &to); break;
    case Cp: case Cpi: sum<true, false>(to, second, nullptr); break;
    case Cpc: sum<true, true>(to, second, nullptr); break;
    case Neg: sum<true, false>({}, to, &to); break;
    case And: case Andi: logic(d, second, std::bit_and()); break;
    case Or: case Ori: logic(d, second, std::bit_or()); break;
    case Eor: logic(d, second, std::bit_xor()); break;
    case Com: logic(d, in_all_lanes(0xff), std::bit_xor()); set_flags(kCarry, in_all_lanes(0xff)); break;
    case Movw: write(data_[d + 1], data_[r + 1]); write(to, second); break;
    case Mov: case Ldi: write(to, second); break;
    case Adiw: case Sbiw: add_to_word(instruction); break;
    case Inc: case Dec: step_by_one(instruction); break;
    case Asr: case Lsr: case Ror: shift(instruction); break;
    case Swap: write(to, each_lane([](uint8_t byte) { return byte << 4U | byte >> 4U; }, to)); break;
    case Mul: case Muls: case Mulsu: case Fmul: case Fmuls: case Fmulsu: multiply(instruction); break;
    case In: write(to, data_[kIoStart + k]); break;
    case Out: write(data_[kIoStart + k], second); break;
    case Sbi: case Cbi: write(data_[kIoStart + k], with_bit(data_[kIoStart + k], in_all_lanes(mask_if(op == Sbi)))); break;
    case Bld: write(to, with_bit(to, has(data_[kStatus], kTransfer))); break;
    case Bst: set_flags(kTransfer, has(to, bit)); break;
    case Bset: case Bclr: set_flags(bit, in_all_lanes(mask_if(op == Bset))); break;
    default: break;  // nop and wdr
  }
  // clang-format on
}

}  // namespace mulbench::avr
