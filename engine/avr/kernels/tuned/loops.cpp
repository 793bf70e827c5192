// Each turn of the inner loop is one row of tiles, as rows.cpp explains them.
#include "engine/avr/kernels/tuned/loops.h"

#include <array>

#include "engine/avr/kernels/register_pool.h"

namespace mulbench::avr::kernels {
namespace {

using enum Pointer;

constexpr int kTileWidth = 4;

class Loops {
 public:
  Loops(Shape shape, int width) : shape_(shape), width_(width) {}

  Program generate() {
    Assembler code;
    code.movw(pair_of(Y), {24});
    code.movw(pair_of(X), {22});
    code.movw(pair_of(Z), {static_cast<uint8_t>(shape_.is_square() ? 22 : 20)});
    code.clr(zero_);

    code.heading("Clear the low half of the result");
    Assembler clear;
    clear.st(Y, Step::PostIncrement, zero_);
    code.append(repeated(clear, rows_left_, shape_.bytes));
    code.move_pointer(Y, -shape_.bytes);

    code.append(repeated(strip(), strips_left_, shape_.bytes / width_));
    return code.as_function();
  }

 private:
  Assembler strip() {
    Assembler code;
    code.heading("For each strip of a");
    for (int byte = 0; byte < width_; ++byte) {
      code.ld(a_[byte], X, Step::PostIncrement);
      code.clr(sum_[byte]);
    }
    code.append(repeated(row(), rows_left_, shape_.bytes));
    code.heading("Store the top of the strip's sum");
    for (int byte = 0; byte < width_; ++byte) {
      code.std(Y, byte, sum_[byte]);
    }
    code.move_pointer(Y, width_ - shape_.bytes);
    code.move_pointer(Z, -shape_.bytes);
    return code;
  }

  Assembler row() {
    Assembler code;
    code.heading("For each byte of b");
    code.ld(b_, Z, Step::PostIncrement);
    Pair last = first_pair_;
    Pair spare = second_pair_;
    code.ld(spare.high(), Y, Step::None);
    // The bytes differ from turn to turn, so they have no names.
    const auto multiply = [&](int byte) { code.mul(a_[byte], b_, {{Region::Scratch}, {Region::Scratch}}); };
    const auto add = [&](int start, std::array<Reg, kTileWidth> term) {
      for (int byte = 0; byte < kTileWidth; ++byte) {
        code.add_byte(byte > 0, sum_[start + byte], term.at(byte));
      }
      code.adc(last.high(), zero_);
    };
    for (int start = 0; start < width_; start += kTileWidth) {
      multiply(start + 3);
      code.movw(last, kProduct);
      multiply(start + 1);
      add(start, {spare.high(), kProduct.low(), kProduct.high(), last.low()});
      multiply(start + 2);
      code.movw(spare, kProduct);
      multiply(start);
      add(start, {kProduct.low(), kProduct.high(), spare.low(), spare.high()});
      std::swap(last, spare);
    }
    code.st(Y, Step::PostIncrement, sum_[0]);
    for (int byte = 0; byte < width_; ++byte) {
      code.mov(sum_[byte], byte + 1 < width_ ? sum_[byte + 1] : spare.high());
    }
    return code;
  }

  Shape shape_;
  int width_;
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

Program looped_kernel(Shape shape, int width) {
  return Loops(shape, width).generate();
}

}  // namespace mulbench::avr::kernels
