#include "plugins/rainbow/avr/meter.h"

#include <algorithm>

namespace mulbench::rainbow {
namespace {

Work work_of(const avr::Instruction& instruction) {
  using enum avr::Op;
  const auto is_one_of = [&](std::initializer_list<avr::Op> ops) {
    return std::ranges::count(ops, instruction.op) != 0;
  };
  const avr::Kind kind = avr::form_of(instruction.op).kind;
  const bool with_itself = instruction.d == instruction.r;  // lsl, rol, clr and tst
  if (kind == avr::Kind::ReadsFlash) {
    return Work::FlashRead;
  }
  if (kind == avr::Kind::Loads || kind == avr::Kind::Stores || is_one_of({Push, Pop})) {
    return Work::Ram;
  }
  if (is_one_of({Lsr, Ror, Asr, Swap, Bld, Bst}) || (with_itself && is_one_of({Add, Adc}))) {
    return Work::Shift;
  }
  if (is_one_of({Mov, Movw, Ldi, In, Out}) || (with_itself && instruction.op == Eor)) {
    return Work::Move;
  }
  if (is_one_of({Eor, Or, Andi, Ori, Com}) || (!with_itself && instruction.op == And)) {
    return Work::Logic;
  }
  if (kind == avr::Kind::Multiplies ||
      is_one_of({Add, Adc, Sub, Sbc, Subi, Sbci, Adiw, Sbiw, Inc, Dec, Neg})) {
    return Work::Arithmetic;
  }
  return Work::Control;
}

}  // namespace

Meter::Meter(ByteView program) : words_(program.size() / 2) {
  for (size_t index = 0; index < words_.size(); ++index) {
    if (const auto instruction = avr::decode(program[2 * index] | program[2 * index + 1] << 8U, 0)) {
      const bool announces = instruction->op == avr::Op::Out && instruction->k == 0;
      words_[index] = {work_of(*instruction), announces ? instruction->r : -1};
    }
  }
}

void Meter::call(avr::Simulator& simulator, uint32_t entry, Cost& cost, const Watcher& watcher,
                 avr::CallOptions options) const {
  constexpr uint64_t kFnvPrime = 0x100000001b3;
  constexpr int64_t kCycleLimit = 1'000'000'000;
  auto phase = static_cast<size_t>(kernels::Phase::Hashing);
  int64_t counted = 0;
  const auto observe = [&](uint32_t address, int64_t cycles) {
    const Word& word = words_.at(address / 2);
    if (word.phase_register >= 0) {
      phase = simulator.registers()[word.phase_register];
    }
    if (watcher) {
      watcher(address, static_cast<kernels::Phase>(phase));
    }
    cost.by_phase.at(phase) += cycles - counted;
    cost.by_work[static_cast<size_t>(word.work)] += cycles - counted;
    cost.path = (cost.path ^ address) * kFnvPrime + 1;
    counted = cycles;
  };
  options.cycle_limit = kCycleLimit;
  options.observer = observe;
  const avr::Profile profile = simulator.call(entry, {}, options);
  cost.cycles += profile.cycles;
  cost.stack = std::max(cost.stack, profile.stack);
}

}  // namespace mulbench::rainbow
