#include "engine/avr/kernels/tuned/recursion.h"

#include <functional>

#include "engine/avr/kernels/memory.h"

namespace mulbench::avr::kernels {

namespace {

using enum Pointer;

// What a call saves, and its caller finds unchanged.
constexpr Pair kResult{2};
constexpr Pair kFirst{4};
constexpr Pair kSecond{6};
constexpr Pair kMiddle{8};  // where M goes; the levels below have theirs under it
constexpr Reg kHalf{16};    // on entry, the whole length
constexpr Reg kAdds{17};    // all ones if the differences have opposite signs, so that M is added

constexpr Reg kZeroByte{10};
constexpr Reg kTurns{11};
constexpr Reg kMask{12};
constexpr std::array<Reg, 2> kCarries{{{13}, {14}}};
constexpr Reg kLoaded{0};
constexpr std::array<Reg, 4> kBytes{{{18}, {19}, {20}, {21}}};  // of one turn
constexpr std::array<Pair, 3> kArguments{{{24}, {22}, {20}}};

class Recursion {
 public:
  Recursion(Shape shape, int levels) : shape_(shape) {
    for (int level = 0; level < levels; ++level, leaves_ *= 3) {
      splits_ += leaves_;
      half_turns_ += leaves_ * (shape.bytes >> level) / 2 / static_cast<int>(kBytes.size());
      scratch_ += shape.bytes >> level;
    }
    core_bytes_ = shape.bytes >> levels;
  }

  Program generate(const Routine& core) {
    const Program routine = product(core);
    Assembler top;
    top.heading("Make room for the middle products");
    top.in(kMiddle.low(), kIoSpLow);
    top.in(kMiddle.high(), kIoSpHigh);
    move_stack_pointer(top, Z, -scratch_ - 1);
    top.ldi(kHalf, shape_.bytes);
    top.emit({Op::Rcall});
    move_stack_pointer(top, Z, scratch_ + 1);
    Program kernel = top.as_function(routine.registers_written());
    const size_t start = kernel.lines.size();
    kernel.append(routine);
    for (size_t index = 0; index < kernel.lines.size(); ++index) {
      if (Instruction& call = kernel.lines[index].instruction; call.op == Op::Rcall) {
        call.k = static_cast<int32_t>(start) - static_cast<int32_t>(index) - 1;
      }
    }
    return kernel;
  }

 private:
  [[nodiscard]] Program product(const Routine& core) const {
    constexpr uint8_t kZeroFlag = 1;
    std::vector<Reg> saved{kResult.low(), kResult.high(), kFirst.low(), kFirst.high(),
                           kMiddle.low(), kMiddle.high(), kHalf};
    if (!shape_.is_square()) {
      saved.insert(saved.end(), {kSecond.low(), kSecond.high(), kAdds});
    }
    Assembler entry;
    entry.heading("A product of any of the lengths");
    Assembler exit;
    exit.heading("Return to the level above");
    for (size_t index = 0; index < saved.size(); ++index) {
      entry.emit({.op = Op::Push, .r = saved[index].number});
      exit.emit({Op::Pop, saved[saved.size() - 1 - index].number});
    }
    entry.emit({.op = Op::Cpi, .d = kHalf.number, .k = core_bytes_});
    exit.emit({Op::Ret});

    const Program leaf = times(framed(core), leaves_);
    const Program split = this->split();
    const auto jump_over = [](size_t lines, int runs) {
      return Line{{.op = Op::Rjmp, .k = static_cast<int32_t>(lines)}, std::nullopt, runs, runs};
    };
    Program all = times(entry.body(), leaves_ + splits_);
    all.lines.push_back(
        {{.op = Op::Brbc, .bit = kZeroFlag, .k = 1}, std::nullopt, leaves_ + splits_, splits_});
    all.lines.push_back(jump_over(split.lines.size() + 1, leaves_));
    all.append(split);
    all.lines.push_back(jump_over(leaf.lines.size(), splits_));
    all.headings.emplace(all.lines.size(), "The shortest products");
    all.append(leaf);
    all.append(times(exit.body(), leaves_ + splits_));
    return all;
  }

  static Program framed(const Routine& core) {
    Assembler code;
    if (core.frame_end > 0) {
      move_stack_pointer(code, Z, -core.frame_end);
    }
    code.append(core.body);
    if (core.frame_end > 0) {
      move_stack_pointer(code, Z, core.frame_end);
    }
    Program shared = code.body();
    for (Line& line : shared.lines) {  // it multiplies other bytes at each call
      line.product =
          line.product ? std::optional(BytePair{{Region::Scratch}, {Region::Scratch}}) : std::nullopt;
    }
    return shared;
  }

  // Straight code, which runs once for each split.
  void once(Program& to, const std::function<void(Assembler&)>& write) const {
    Assembler code;
    write(code);
    to.append(times(code.body(), splits_));
  }

  // A loop over one half-length or two, with the carry flag clear at first. `turn` takes four bytes.
  void pass(Program& to, int halves, const std::function<void(Assembler&)>& turn) const {
    once(to, [&](Assembler& code) {
      code.mov(kTurns, kHalf);
      for (int shifts = halves == 1 ? 2 : 1; shifts > 0; --shifts) {
        code.lsr(kTurns);
      }
    });
    Assembler body;
    turn(body);
    to.append(looped(times(body.body(), halves * half_turns_), kTurns, splits_, halves * half_turns_));
  }

  // Replaces each byte at Z by what `change` makes of it.
  void change_at_z(Program& to, int halves, const std::function<void(Assembler&, Reg)>& change) const {
    pass(to, halves, [&](Assembler& code) {
      for (const Reg byte : kBytes) {
        code.ld(byte, Z, Step::None);
        change(code, byte);
        code.st(Z, Step::PostIncrement, byte);
      }
    });
  }

  static void point(Assembler& code, Pair pointer, Pair base, int halves) {
    code.movw(pointer, base);
    for (; halves > 0; --halves) {
      code.add(pointer.low(), kHalf);
      code.adc(pointer.high(), kZeroByte);
    }
  }

  // The absolute difference of an operand's halves waits in the result.
  void take_difference(Program& to, Pair operand, int place) const {
    once(to, [&](Assembler& code) {
      point(code, pair_of(X), operand, 0);
      point(code, pair_of(Y), operand, 1);
      point(code, pair_of(Z), kResult, place);
    });
    pass(to, 1, [](Assembler& code) {
      for (const Reg byte : kBytes) {
        code.ld(byte, X, Step::PostIncrement);
        code.ld(kLoaded, Y, Step::PostIncrement);
        code.sbc(byte, kLoaded);
        code.st(Z, Step::PostIncrement, byte);
      }
    });
    once(to, [&](Assembler& code) {
      code.sbc(kMask, kMask);
      if (!shape_.is_square()) {
        code.eor(kAdds, kMask);
      }
      point(code, pair_of(Z), kResult, place);
    });
    change_at_z(to, 1, [](Assembler& code, Reg byte) {
      code.eor(byte, kMask);
      code.sbc(byte, kMask);
    });
  }

  void call(Assembler& code, const std::array<std::pair<Pair, int>, 3>& arguments) const {
    for (size_t index = 0; index < (shape_.is_square() ? 2U : 3U); ++index) {
      point(code, kArguments.at(index), arguments.at(index).first, arguments.at(index).second);
    }
    code.emit({Op::Rcall});
    code.clr(kZeroByte);
  }

  // M becomes L + H - M, or L + H + M, and is added to the middle of the result.
  void combine(Program& to) const {
    once(to, [&](Assembler& code) {
      code.heading("Combine L, H and M");
      point(code, pair_of(X), kResult, 0);
      point(code, pair_of(Y), kResult, 2);
      point(code, pair_of(Z), kMiddle, 0);
      code.clr(kCarries[0]);
      code.clr(kCarries[1]);
      if (!shape_.is_square()) {
        code.sub(kCarries[1], kAdds);
      }
    });
    pass(to, 2, [&](Assembler& code) {
      code.lsr(kCarries[0]);
      for (const Reg byte : kBytes) {
        code.ld(byte, X, Step::PostIncrement);
        code.ld(kLoaded, Y, Step::PostIncrement);
        code.adc(byte, kLoaded);
      }
      code.rol(kCarries[0]);
      code.lsr(kCarries[1]);
      for (const Reg byte : kBytes) {  // subtracting the complement of M, and one more, adds M
        code.ld(kLoaded, Z, Step::None);
        if (!shape_.is_square()) {
          code.eor(kLoaded, kAdds);
        }
        code.sbc(byte, kLoaded);
        code.st(Z, Step::PostIncrement, byte);
      }
      code.rol(kCarries[1]);
    });
    once(to, [](Assembler& code) {
      point(code, pair_of(X), kMiddle, 0);
      point(code, pair_of(Z), kResult, 1);
    });
    change_at_z(to, 2, [](Assembler& code, Reg byte) {
      code.ld(kLoaded, X, Step::PostIncrement);
      code.adc(byte, kLoaded);
    });
    once(to, [&](Assembler& code) {
      code.adc(kCarries[0], kZeroByte);
      code.sub(kCarries[0], kCarries[1]);
      if (!shape_.is_square()) {
        code.sub(kCarries[0], kAdds);
      }
    });
    pass(to, 1, [](Assembler& code) {
      for (const Reg byte : kBytes) {
        code.ld(byte, Z, Step::None);
        code.adc(byte, byte == kBytes.front() ? kCarries[0] : kZeroByte);
        code.st(Z, Step::PostIncrement, byte);
      }
      code.clr(kCarries[0]);
    });
  }

  [[nodiscard]] Program split() const {
    Program all;
    once(all, [&](Assembler& code) {
      code.heading("Karatsuba: differences");
      code.movw(kResult, kArguments[0]);
      code.movw(kFirst, kArguments[1]);
      if (!shape_.is_square()) {
        code.movw(kSecond, kArguments[2]);
        code.clr(kAdds);
      }
      code.clr(kZeroByte);
      code.sub(kMiddle.low(), kHalf);
      code.sbc(kMiddle.high(), kZeroByte);
      code.lsr(kHalf);
    });
    take_difference(all, kFirst, 0);
    if (!shape_.is_square()) {
      take_difference(all, kSecond, 1);
    }
    once(all, [&](Assembler& code) {
      code.heading("Karatsuba: M, L and H");
      call(code, {{{kMiddle, 0}, {kResult, 0}, {kResult, 1}}});
      call(code, {{{kResult, 0}, {kFirst, 0}, {kSecond, 0}}});
      call(code, {{{kResult, 2}, {kFirst, 1}, {kSecond, 1}}});
    });
    combine(all);
    return all;
  }

  Shape shape_;
  int core_bytes_ = 0;
  int scratch_ = 0;
  // Over a whole call:
  int leaves_ = 1;
  int splits_ = 0;
  int half_turns_ = 0;  // of a pass over a half-length
};

}  // namespace

Program recursive_kernel(Shape shape, int levels, const Routine& core) {
  return Recursion(shape, levels).generate(core);
}

}  // namespace mulbench::avr::kernels
