#include "plugins/multiprecision/lesson/data_flow.h"

#include <algorithm>
#include <set>

namespace mulbench::multiprecision {
namespace {

using avr::Kind;
using avr::Op;

bool is_addition(Op op) {
  return op == Op::Add || op == Op::Adc;
}

bool has_two_registers(Op op) {
  return avr::form_of(op).syntax.find("%r") != std::string_view::npos;
}

class Follower {
 public:
  explicit Follower(const WatchedRun& run) : result_(run.argument(0)), result_bytes_(std::ssize(run.result)) {
    registers_[1].holds = Holds::Zero;
    std::fill(registers_.begin() + (run.operands.b.empty() ? 22 : 20), registers_.begin() + 26,
              Content{Holds::Pointer});
    for (int byte = 0; byte < std::ssize(run.operands.a); ++byte) {
      memory_[run.argument(1) + byte] = {Holds::Operand, 'a', byte, byte};
    }
    for (int byte = 0; byte < std::ssize(run.operands.b); ++byte) {
      memory_[run.argument(2) + byte] = {Holds::Operand, 'b', byte, byte};
    }
  }

  Meaning follow(const Executed& step) {
    const avr::Instruction& instruction = step.instruction;
    Meaning meaning{registers_.at(instruction.d), registers_.at(instruction.r)};
    const Kind kind = step.kind();
    if (kind == Kind::Multiplies) {
      meaning.product = static_cast<int>(uses_.size());
      uses_.emplace_back();
      registers_[0] = {.holds = Holds::Product, .product = meaning.product};
      registers_[1] = {.holds = Holds::Product, .product = meaning.product, .high_half = true};
    } else if (kind == Kind::Loads || kind == Kind::Pops) {
      meaning.made = registers_[instruction.d] =
          memory_.try_emplace(step.address, Content{Holds::Other}).first->second;
    } else if (kind == Kind::Stores || kind == Kind::Pushes) {
      store(step, meaning);
    } else if (instruction.op == Op::Mov || instruction.op == Op::Movw) {
      std::copy_n(registers_.begin() + instruction.r, instruction.op == Op::Mov ? 1 : 2,
                  registers_.begin() + instruction.d);
      meaning.made = meaning.source;
    } else if (kind == Kind::Computes) {
      find_purpose(instruction, meaning);
      meaning.made = registers_[instruction.d] = computed(instruction, meaning);
    }
    for (int reg = 0; reg < std::ssize(registers_); ++reg) {
      if (avr::holds(registers_written(instruction), reg)) {
        meaning.written.emplace_back(reg, registers_[reg].holds);
      }
    }
    return meaning;
  }

 private:
  void store(const Executed& step, Meaning& meaning) {
    meaning.made = meaning.source;
    if (step.address >= result_ && step.address < result_ + result_bytes_ && !meaning.source.is_factor()) {
      meaning.result_byte = step.address - result_;
      use(meaning.source);
      meaning.made = {Holds::Sum};
    }
    memory_[step.address] = meaning.made;
  }

  // How often this half of a product has now gone into a sum. 0 for anything else.
  int use(const Content& content) {
    return content.holds == Holds::Product ? ++uses_[content.product][content.high_half ? 1 : 0] : 0;
  }

  // An adc that only passes a carry on serves the same end as the addition before it.
  void find_purpose(const avr::Instruction& instruction, Meaning& meaning) {
    if (!is_addition(instruction.op)) {
      return;
    }
    const Content& source = meaning.source;
    const bool goes_on = instruction.op == Op::Adc && chain_ != Purpose::None;
    use(meaning.target);
    if (meaning.target.is_factor() || meaning.target.holds == Holds::Pointer) {
      chain_ = instruction.d == instruction.r ? Purpose::Doubles : Purpose::Prepares;
    } else if (instruction.d == instruction.r && (!goes_on || source.holds != Holds::Zero)) {
      chain_ = Purpose::Doubles;
    } else if (source.holds == Holds::Product) {
      chain_ = use(source) > 1 ? Purpose::AddsProductAgain : Purpose::AddsProduct;
      chain_product_ = source.product;
    } else if (source.holds == Holds::Catcher || (!goes_on && source.holds == Holds::Zero)) {
      chain_ = Purpose::AddsCatchers;
    } else if (!goes_on || source.holds != Holds::Zero) {
      chain_ = Purpose::AddsSums;
    }
    meaning.purpose = chain_;
    if (chain_ == Purpose::AddsProduct || chain_ == Purpose::AddsProductAgain) {
      meaning.product = chain_product_;
    }
  }

  static Content computed(const avr::Instruction& instruction, const Meaning& meaning) {
    const Op op = instruction.op;
    const Content& target = meaning.target;
    const Content source = has_two_registers(op) ? meaning.source : Content{Holds::Other};
    const bool with_itself = has_two_registers(op) && instruction.d == instruction.r;
    if ((with_itself && (op == Op::Eor || op == Op::Sub)) || (op == Op::Ldi && instruction.k == 0)) {
      return {Holds::Zero};
    }
    if (op == Op::In) {
      return {instruction.k == avr::kIoSreg ? Holds::Other : Holds::Pointer};
    }
    if (op == Op::Ldi || (with_itself && op == Op::Sbc)) {
      return {Holds::Other};  // a constant, or a mask made from the carry
    }
    if (target.holds == Holds::Pointer || (target.holds == Holds::Product && !is_addition(op))) {
      return target;
    }
    if (target.is_factor()) {
      const Content& other = source.is_factor() ? source : target;
      return {Holds::Derived, target.operand, std::min(target.low, other.low),
              std::max(target.high, other.high)};
    }
    const bool only_carries = target.holds == Holds::Zero || target.holds == Holds::Catcher;
    if (only_carries && op == Op::Adc && source.holds == Holds::Zero && !with_itself) {
      return {Holds::Catcher};
    }
    const bool is_helper = target.holds == Holds::Other || target.holds == Holds::Zero;
    return {is_helper && !is_addition(op) ? Holds::Other : Holds::Sum};
  }

  int result_;
  int64_t result_bytes_;
  std::array<Content, 32> registers_{};
  std::map<int, Content> memory_;
  std::vector<std::array<int, 2>> uses_;  // of each product's halves
  Purpose chain_ = Purpose::None;
  int chain_product_ = 0;
};

// A cleared register is named for what it goes on to collect. The top byte of a sum also starts with nothing
// but carries, and only what happens to it later tells it from a catcher.
void name_by_fate(const WatchedRun& run, std::vector<Meaning>& meanings) {
  std::array<std::optional<Holds>, 32> fates;
  std::set<int> stored_later;
  for (size_t index = meanings.size(); index-- > 0;) {
    const avr::Instruction& instruction = run.executed[index].instruction;
    Meaning& meaning = meanings[index];
    if (meaning.result_byte >= 0) {
      meaning.is_final = stored_later.insert(meaning.result_byte).second;
      fates[instruction.r] =
          fates[instruction.r].value_or(meaning.source.holds == Holds::Zero ? Holds::Zero : Holds::Sum);
    }
    for (auto& [reg, holds] : meaning.written) {
      const bool is_open =
          holds == Holds::Zero || holds == Holds::Catcher || (holds == Holds::Product && reg > 1);
      if (is_open && (fates[reg] == Holds::Sum || (fates[reg] == Holds::Catcher && holds == Holds::Zero))) {
        holds = *fates[reg];
      }
      fates[reg] = is_addition(instruction.op) ? std::optional(holds) : std::nullopt;
    }
  }
}

}  // namespace

std::vector<Meaning> follow_data(const WatchedRun& run) {
  Follower follower(run);
  std::vector<Meaning> meanings;
  meanings.reserve(run.executed.size());
  for (const Executed& step : run.executed) {
    meanings.push_back(follower.follow(step));
  }
  name_by_fate(run, meanings);
  return meanings;
}

}  // namespace mulbench::multiprecision
