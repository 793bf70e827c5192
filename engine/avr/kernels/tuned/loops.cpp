// Each turn of the inner loop is one row of tiles, as rows.cpp explains them.
#include "engine/avr/kernels/tuned/loops.h"

#include <algorithm>
#include <array>

#include "engine/avr/kernels/register_pool.h"

namespace mulbench::avr::kernels {
namespace {

using enum Pointer;

constexpr int kTileWidth = 4;

class Loops {
 public:
  Loops(Shape shape, int width, LoopForm form)
      : shape_(shape), width_(width), rotates_(form == LoopForm::Rotating) {}

  Program generate() {
    const bool is_triangle = rotates_ && shape_.is_square();
    Assembler code;
    code.movw(pair_of(Y), {24});
    if (!is_triangle) {
      code.movw(pair_of(X), {22});
    }
    code.movw(pair_of(Z), {static_cast<uint8_t>(shape_.is_square() ? 22 : 20)});
    code.clr(zero_);

    code.heading("Clear the low half of the result");
    const int at_once = rotates_ ? kTileWidth : 1;
    Assembler clear;
    for (int byte = 0; byte < at_once; ++byte) {
      clear.st(Y, Step::PostIncrement, zero_);
    }
    code.append(repeated(clear, rows_left_, shape_.bytes / at_once));
    code.move_pointer(Y, -shape_.bytes);

    if (is_triangle) {
      add_cross_products(code);
      double_and_add_squares(code);
    } else {
      code.append(repeated(strip(), strips_left_, strips()));
    }
    return code.body();
  }

 private:
  [[nodiscard]] int strips() const { return shape_.bytes / width_; }

  Assembler strip() {
    Assembler code;
    code.heading("For each strip of a");
    for (int byte = 0; byte < width_; ++byte) {
      code.ld(a_[byte], X, Step::PostIncrement);
      code.clr(sum_[byte]);
    }
    code.append(repeated(rows(std::nullopt), rows_left_, rotates_ ? strips() : shape_.bytes));
    store_top(code);
    code.move_pointer(Y, width_ - shape_.bytes);
    code.move_pointer(Z, -shape_.bytes);
    return code;
  }

  void store_top(Assembler& code) {
    code.heading("Store the top of the strip's sum");
    for (int byte = 0; byte < width_; ++byte) {
      code.std(Y, byte, sum_[byte]);
    }
  }

  // A strip meets only its own bytes and those above. It starts as zeros, and takes each of its bytes just
  // after that byte's row, so that a row has only the products with lower bytes.
  void add_cross_products(Assembler& code) {
    const Reg own_rows = pair_of(X).low();  // all ones in the strip's first turn
    const Reg length = pair_of(X).high();   // from the strip to the end of a
    Assembler start;
    start.heading("For each strip of a");
    for (int byte = 0; byte < width_; ++byte) {
      start.clr(a_[byte]);
      start.clr(sum_[byte]);
    }
    start.ldi(own_rows, 0xff);
    start.mov(rows_left_, strips_left_);
    Assembler turn = rows(own_rows);
    turn.clr(own_rows);
    Assembler end;
    store_top(end);
    for (const auto& [pointer, step] : {std::pair{Y, 2 * width_}, {Z, width_}}) {
      end.sub(pair_of(pointer).low(), length);
      end.sbc(pair_of(pointer).high(), zero_);
      end.move_pointer(pointer, step);
    }
    end.emit({.op = Op::Subi, .d = length.number, .k = width_});

    const int turns = strips() * (strips() + 1) / 2;
    Program each = times(start.body(), strips());
    each.append(looped(times(turn.body(), turns), rows_left_, strips(), turns));
    each.append(times(end.body(), strips()));
    code.ldi(strips_left_, strips());
    code.ldi(length, shape_.bytes);
    code.append(looped(each, strips_left_, 1, strips()));
  }

  // Two bytes of the result at a time. They carry at most 2, which a byte's square has room for.
  void double_and_add_squares(Assembler& code) {
    const Reg carry = sum_[2];
    code.heading("Double the sum, and add the square of each byte");
    code.move_pointer(Y, -2 * shape_.bytes);
    code.move_pointer(Z, -shape_.bytes);
    code.clr(carry);
    Assembler pair;
    pair.ld(b_, Z, Step::PostIncrement);
    multiply(pair, b_);
    pair.add(kProduct.low(), carry);
    pair.adc(kProduct.high(), zero_);
    pair.clr(carry);
    pair.ld(sum_[0], Y, Step::None);
    pair.ldd(sum_[1], Y, 1);
    for (int copy = 0; copy < 2; ++copy) {
      pair.add(kProduct.low(), sum_[0]);
      pair.adc(kProduct.high(), sum_[1]);
      pair.adc(carry, zero_);
    }
    pair.st(Y, Step::PostIncrement, kProduct.low());
    pair.st(Y, Step::PostIncrement, kProduct.high());
    code.append(repeated(pair, rows_left_, shape_.bytes));
  }

  // The bytes differ from turn to turn, so they have no names.
  void multiply(Assembler& code, Reg by) { code.mul(by, b_, {{Region::Scratch}, {Region::Scratch}}); }

  Assembler rows(std::optional<Reg> own_rows) {
    Assembler code;
    code.heading("For each byte of b");
    for (int row = 0; row < (rotates_ ? width_ : 1); ++row) {
      const Reg top = add_row(code);
      code.st(Y, Step::PostIncrement, sum_[0]);
      if (rotates_) {
        std::ranges::rotate(sum_, sum_.begin() + 1);
      }
      for (int byte = rotates_ ? width_ - 1 : 0; byte < width_; ++byte) {
        code.mov(sum_[byte], byte + 1 < width_ ? sum_[byte + 1] : top);
      }
      if (own_rows) {
        code.emit({Op::And, b_.number, own_rows->number});
        code.eor(a_[row], b_);
      }
    }
    return code;
  }

  // Returns the byte above the sum.
  Reg add_row(Assembler& code) {
    code.ld(b_, Z, Step::PostIncrement);
    Pair last = first_pair_;
    Pair spare = second_pair_;
    code.ld(spare.high(), Y, Step::None);
    const auto add = [&](int start, std::array<Reg, kTileWidth> term) {
      for (int byte = 0; byte < kTileWidth; ++byte) {
        code.add_byte(byte > 0, sum_[start + byte], term.at(byte));
      }
      code.adc(last.high(), zero_);
    };
    for (int start = 0; start < width_; start += kTileWidth) {
      multiply(code, a_[start + 3]);
      code.movw(last, kProduct);
      multiply(code, a_[start + 1]);
      add(start, {spare.high(), kProduct.low(), kProduct.high(), last.low()});
      multiply(code, a_[start + 2]);
      code.movw(spare, kProduct);
      multiply(code, a_[start]);
      add(start, {kProduct.low(), kProduct.high(), spare.low(), spare.high()});
      std::swap(last, spare);
    }
    return spare.high();
  }

  Shape shape_;
  int width_;
  bool rotates_;
  RegisterPool pool_;
  Reg rows_left_ = pool_.take();
  Reg strips_left_ = pool_.take();
  Reg zero_ = pool_.take();
  Reg b_ = pool_.take();
  Pair first_pair_ = pool_.take_pair();
  Pair second_pair_ = pool_.take_pair();
  std::vector<Reg> a_ = pool_.take(width_);
  std::vector<Reg> sum_ = pool_.take(width_);
};

}  // namespace

Routine looped_routine(Shape shape, int width, LoopForm form) {
  return {Loops(shape, width, form).generate()};
}

}  // namespace mulbench::avr::kernels
