// Writes the instructions, and keeps X and Z pointing at what they load and store.
#include <algorithm>

#include "engine/avr/kernels/tuned/homes.h"
#include "engine/avr/kernels/tuned/products.h"

namespace mulbench::avr::kernels {
namespace {

constexpr int kMaxDisplacement = 63;
constexpr uint8_t kX = pair_of(Pointer::X).number;
constexpr uint8_t kY = pair_of(Pointer::Y).number;
constexpr uint8_t kZ = pair_of(Pointer::Z).number;
constexpr uint8_t kResultArgument = 24;
constexpr std::array<uint8_t, 2> kOperandArguments{22, 20};

class Writer {
 public:
  Writer(const Computation& computation, const std::vector<Action>& actions, const Homes& homes, bool b_in_x,
         int frame_start)
      : computation_(computation),
        actions_(actions),
        homes_(homes),
        b_in_x_(b_in_x),
        frame_start_(frame_start) {}

  // Empty if an operand's address would have to be fetched from the frame.
  std::optional<Program> write() {
    std::vector<bool> carry_is_needed(actions_.size() + 1);
    for (size_t index = actions_.size(); index-- > 0;) {
      using enum Code;
      const Code code = actions_[index].code;
      const bool sets =
          code == Add || code == Sub || code == Com || code == Asr || code == Mul || code == SetCarry;
      carry_is_needed[index] =
          code == Adc || code == Sbc || code == CarryMask || (!sets && carry_is_needed[index + 1]);
    }
    code_.lines.reserve(actions_.size() + actions_.size() / 8);
    const char* note = nullptr;
    for (size_t index = 0; index < actions_.size(); ++index) {
      if (actions_[index].note != note) {
        note = actions_[index].note;
        notes_.emplace_back(code_.lines.size(), note);
      }
      if (!carry_is_needed[index]) {
        where_x_can_move_ = code_.lines.size();
      }
      write(actions_[index]);
    }
    return with_entry();
  }

 private:
  void emit(const Instruction& instruction) { code_.lines.push_back({instruction}); }

  void write(const Action& action) {
    static constexpr std::array kOps{Op::Add, Op::Adc, Op::And, Op::Eor, Op::Sub, Op::Sbc, Op::Com, Op::Asr};
    const uint8_t out = action.out_register;
    switch (action.code) {
      case Code::Mul:
        code_.lines.push_back({{Op::Mul, action.x_register, action.y_register},
                               BytePair{name_of(action.x), name_of(action.y)}});
        return;
      case Code::CarryMask:
        return emit({Op::Sbc, out, out});
      case Code::SetCarry:
        return emit({Op::Cp, kZeroRegister, action.y_register});
      case Code::Load:
      case Code::LoadBriefly:
        return load(out, homes_.of(action.out));
      case Code::Store: {
        const Address home = homes_.of(action.x);
        return emit({.op = home.region == Region::Result ? Op::StdY : Op::StdZ,
                     .r = action.x_register,
                     .k = reach(home)});
      }
      case Code::Copy:
        return emit({Op::Mov, out, action.x_register});
      case Code::KeepProduct:
        if (action.first) {
          emit(*action.first);
        }
        if (action.y != kZero && out % 2 == 0 && action.high_register == out + 1) {
          return emit({Op::Movw, out, kProduct.number});
        }
        emit({Op::Mov, out, action.x_register});
        if (action.y != kZero) {
          emit({Op::Mov, action.high_register, action.y_register});
        }
        return;
      case Code::Com:
      case Code::Asr:
        return emit({kOps.at(static_cast<size_t>(action.code)), out});
      default:
        emit({kOps.at(static_cast<size_t>(action.code)), out,
              out == action.x_register ? action.y_register : action.x_register});
    }
  }

  // The bytes of differences have no lasting address, so they are numbered as they come.
  Address name_of(Value value) {
    if (computation_.is_input(value)) {
      return homes_.of(value);
    }
    if (names_[value] == 0) {
      names_[value] = ++named_;
    }
    return {Region::Scratch, names_[value] - 1};
  }

  void load(uint8_t to, Address home) {
    if (home.region != Region::B || !b_in_x_) {
      emit({.op = home.region == Region::Result ? Op::LddY : Op::LddZ, .d = to, .k = reach(home)});
      return;
    }
    const int distance = home.offset - x_offset_;
    if (distance != 0 && distance != -1 && where_x_can_move_) {
      code_.lines.insert(code_.lines.begin() + static_cast<ptrdiff_t>(*where_x_can_move_),
                         {{.op = distance > 0 ? Op::Adiw : Op::Sbiw, .d = kX, .k = std::abs(distance)}});
      x_offset_ = home.offset;
    }
    // Inside a carry chain, only loads can move X.
    const bool upwards = home.offset >= x_offset_;
    for (; x_offset_ != home.offset + (upwards ? 1 : 0); x_offset_ += upwards ? 1 : -1) {
      emit({upwards ? Op::LdXInc : Op::LdXDec, to});
    }
    where_x_can_move_.reset();
  }

  // Returns the displacement from Y or Z. Leaves the flags alone.
  int reach(Address home) {
    if (home.region == Region::Result) {
      return home.offset;
    }
    if (!first_in_z_) {
      first_in_z_ = in_z_ = home.region == Region::B ? Region::B : Region::A;
    }
    for (uint8_t byte = 0; byte < 2 && in_z_ != home.region; ++byte) {
      const auto reg = static_cast<uint8_t>(kZ + byte);
      if (home.region == Region::Scratch) {
        emit({.op = Op::In, .d = reg, .k = kIoSpLow + byte});
      } else {
        emit({.op = Op::LddY, .d = reg, .k = homes_.of_address(home.region, byte).offset});
        fetches_address_.at(static_cast<size_t>(home.region)) = true;
      }
    }
    in_z_ = home.region;
    return home.offset + (home.region == Region::Scratch ? frame_start_ + 1 : 0);
  }

  std::optional<Program> with_entry() {
    std::vector<Line> entry{{{Op::Movw, kY, kResultArgument}},
                            {{Op::Movw, kZ, kOperandArguments.at(first_in_z_ == Region::B ? 1 : 0)}},
                            {{Op::Eor, kZeroRegister, kZeroRegister}}};
    if (b_in_x_) {
      entry.push_back({{Op::Movw, kX, kOperandArguments[1]}});
    }
    for (const Region operand : {Region::A, Region::B}) {
      for (int byte = 0; byte < 2 && fetches_address_.at(static_cast<size_t>(operand)); ++byte) {
        const Address home = homes_.of_address(operand, byte);
        if (home.region != Region::Result) {
          return std::nullopt;
        }
        const auto reg = static_cast<uint8_t>(kOperandArguments.at(static_cast<size_t>(operand)) + byte);
        entry.push_back({{.op = Op::StdY, .r = reg, .k = home.offset}});
      }
    }
    code_.lines.insert(code_.lines.begin(), entry.begin(), entry.end());
    for (const auto& [line, note] : notes_) {
      code_.headings.emplace_hint(code_.headings.end(), line + entry.size(), note);
    }
    return std::move(code_);
  }

  const Computation& computation_;
  const std::vector<Action>& actions_;
  const Homes& homes_;
  bool b_in_x_;
  int frame_start_;
  Program code_;
  std::vector<std::pair<size_t, const char*>> notes_;
  std::vector<int> names_ = std::vector<int>(computation_.values);
  int named_ = 0;
  int x_offset_ = 0;
  std::optional<size_t> where_x_can_move_;  // a line after X's last use at which no carry is pending
  std::optional<Region> first_in_z_;
  Region in_z_ = Region::A;
  std::array<bool, 2> fetches_address_{};
};

}  // namespace

std::optional<Routine> write_instructions(const Computation& computation, const std::vector<Action>& actions,
                                          const CoreRecipe& recipe, int frame_start) {
  const bool b_in_x = (freed_pointers(actions) & kPointerX) != 0;
  const bool shares_z = !b_in_x && std::ranges::any_of(actions, [&](const Action& action) {
    return computation.is_from_b(action.out);
  });
  // Keeping the operands' addresses takes places in the result, so first try without.
  for (const bool keeps_addresses : {shares_z, true}) {
    const Homes homes(computation, actions, recipe, keeps_addresses);
    const int frame_end = frame_start + homes.frame_bytes();
    if (frame_end > kMaxDisplacement || (recipe[KernelChoice::DataInZ] != 0 && homes.frame_bytes() > 0)) {
      break;
    }
    if (std::optional<Program> body = Writer(computation, actions, homes, b_in_x, frame_start).write()) {
      return Routine{std::move(*body), frame_end};
    }
  }
  return std::nullopt;
}

std::optional<Routine> core_routine(Shape shape, const CoreRecipe& recipe, int frame_start, int beam) {
  Dataflow flow(shape.bytes);
  const Factors factors{flow.operand(0), flow.operand(shape.is_square() ? 0 : 1)};
  const Computation computation = flow.schedule(product(flow, factors, recipe.plan));
  std::vector<Action> actions = spill(computation, recipe);
  if (beam > 0) {
    assign_registers(actions, recipe, beam);
  }
  return write_instructions(computation, actions, recipe, frame_start);
}

}  // namespace mulbench::avr::kernels
