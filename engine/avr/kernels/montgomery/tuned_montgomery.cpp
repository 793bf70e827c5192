// `tuned`'s product, and then a reduction in strips. A strip keeps eleven multiples of the modulus in
// registers, and goes once along the modulus, column by column, through a window of its bytes. That is five
// cycles for each byte product, and nine for each column.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/avr/kernels/montgomery/steps.h"

namespace mulbench::avr::kernels {

namespace {

using Steps = MontgomerySteps;

class StripReduction {
 public:
  // A loop takes one register, and with nine in the window every register is back in its place after nine
  // columns.
  explicit StripReduction(Steps& steps) : steps_(steps), n_(steps.bytes), widest_(steps.loops ? 10 : 11) {
    for (uint8_t reg = 7; std::ssize(window_) < widest_ - 1; ++reg) {
      if (!steps.loops || reg != Steps::kCounter.number) {
        (std::ssize(multiples_) < widest_ ? multiples_ : window_).push_back({reg});
      }
    }
  }

  // Y is on the product and Z on the modulus. Leaves Y on the high half, and returns the register with its
  // carry.
  Reg reduce() {
    Assembler& code = steps_.code;
    for (int start = 0; start < n_; start += widest_) {
      width_ = std::min(widest_, n_ - start);
      code.heading(fmt::format("Clear bytes {} to {}", start, start + width_ - 1));
      if (start > 0) {
        code.emit({.op = Op::Push, .r = column_[0].number});
      }
      int k = 0;
      for (; k < width_; ++k) {
        clearing_column(k);
      }
      const int period = widest_ - 1;
      const int turns = steps_.loops ? (n_ - k) / period : 0;
      steps_.repeat(turns, [&](Assembler& turn) {
        for (int step = 0; step < period; ++step) {
          stored_column(turn, k + step, false);
        }
      });
      for (k += turns * period; k < n_ + width_; ++k) {
        stored_column(code, k, k == n_ && start > 0);
      }
      code.move_pointer(Pointer::Y, -n_);
      code.move_pointer(Pointer::Z, -n_);
    }
    return column_[0];
  }

 private:
  [[nodiscard]] Reg modulus_byte(int j) const { return window_[j % window_.size()]; }

  void add_product(Assembler& code, Reg first, Reg second) const {
    Steps::multiply(code, first, second);
    code.add(column_[0], kProduct.low());
    code.adc(column_[1], kProduct.high());
    code.adc(column_[2], Steps::kZero);
  }

  // At a column's start its second byte is small, so the carry goes no further.
  void add_byte(Assembler& code) const {
    code.add(column_[0], kProduct.low());
    code.adc(column_[1], Steps::kZero);
  }

  // Finds the multiple that makes the column zero, which also clears a register for the next.
  void clearing_column(int k) {
    Assembler& code = steps_.code;
    code.ld(k == 0 ? column_[0] : kProduct.low(), Pointer::Y, Step::PostIncrement);
    if (k == 0) {
      code.clr(column_[1]);
      code.clr(column_[2]);
    } else {
      add_byte(code);
    }
    // The window is full, and its oldest byte is needed last. The newest is loaded twice.
    const bool is_full = k == std::ssize(window_);
    const Reg newest = is_full ? multiples_[k] : modulus_byte(k);
    code.ld(newest, Pointer::Z, is_full ? Step::None : Step::PostIncrement);
    for (int i = 0; i < k; ++i) {
      add_product(code, multiples_[i], i == 0 ? newest : modulus_byte(k - i));
    }
    Steps::multiply(code, column_[0], Steps::kInverse);
    code.mov(multiples_[k], kProduct.low());
    add_product(code, multiples_[k], modulus_byte(0));
    if (is_full) {
      code.ld(modulus_byte(k), Pointer::Z, Step::PostIncrement);
    }
    std::ranges::rotate(column_, column_.begin() + 1);
  }

  void stored_column(Assembler& code, int k, bool takes_last_carry) {
    code.ld(kProduct.low(), Pointer::Y, Step::None);
    add_byte(code);
    if (takes_last_carry) {
      code.emit({Op::Pop, kProduct.low().number});
      add_byte(code);
    }
    for (int i = width_ - 1; i >= 0 && k - i < n_; --i) {
      if (i == 0) {
        code.ld(modulus_byte(k), Pointer::Z, Step::PostIncrement);
      }
      add_product(code, multiples_[i], modulus_byte(k - i));
    }
    code.st(Pointer::Y, Step::PostIncrement, column_[0]);
    code.clr(column_[0]);
    std::ranges::rotate(column_, column_.begin() + 1);
  }

  Steps& steps_;
  int n_;
  int widest_;
  int width_ = 0;
  std::array<Reg, 3> column_{{{4}, {5}, {6}}};
  std::vector<Reg> multiples_;
  std::vector<Reg> window_;  // the last bytes of the modulus that were loaded
};

// No relative jump reaches over the function, and an absolute one would tie the kernel to its address. So the
// function is entered from above, with a return address that leads past its end.
void run_through(Assembler& code, const Program& function, const Chip& chip) {
  const int address_bytes = chip.return_address_bytes();
  const std::array<uint8_t, 3> address{30, 31, 26};
  const int distance = 3 * address_bytes + static_cast<int>(function.lines.size());
  code.heading("Push the address that follows the product, and go into it");
  code.emit({Op::Rcall});
  for (int byte = address_bytes - 1; byte >= 0; --byte) {
    code.emit({Op::Pop, address.at(byte)});
  }
  for (int byte = 0; byte < address_bytes; ++byte) {
    code.emit({.op = byte == 0 ? Op::Subi : Op::Sbci,
               .d = address.at(byte),
               .k = (-distance >> (8 * byte)) & 0xff});
    code.emit({.op = Op::Push, .r = address.at(byte)});
  }
  code.append(function);
}

void generate_tuned(Steps& steps, const Program& product, const Chip& chip) {
  using enum Pointer;
  Assembler& code = steps.code;
  steps.open_frame(2 * steps.bytes);
  for (const uint8_t reg : {24, 25, 18, 19}) {
    code.emit({.op = Op::Push, .r = reg});
  }
  code.move_pointer(Y, 1);
  code.movw({24}, pair_of(Y));
  run_through(code, product, chip);
  const auto pop = [&](Pointer pointer) {
    code.emit({Op::Pop, pair_of(pointer).high().number});
    code.emit({Op::Pop, pair_of(pointer).low().number});
  };
  pop(Z);
  steps.find_inverse();
  const Reg top = StripReduction(steps).reduce();
  steps.point(X, pair_of(Y));
  pop(Y);
  steps.subtract_once(top);
  steps.close_frame();
}

}  // namespace

// The product gets the flash that the reduction leaves, and the reduction is unrolled only if it leaves half.
Program tuned_montgomery(int bytes, const Chip& chip) {
  const auto with = [&](bool loops, const Program& product) {
    Steps steps(bytes, loops);
    generate_tuned(steps, product, chip);
    return steps.code.as_function();
  };
  const bool loops = 2 * with(false, {}).lines.size() > chip.flash_bytes / 2;
  const size_t reduction = std::min<size_t>(2 * with(loops, {}).lines.size() + 128,
                                            chip.flash_bytes);  // 128 to save more registers
  return with(loops, tuned({Operation::Multiply, bytes}, chip, chip.flash_bytes - reduction));
}

}  // namespace mulbench::avr::kernels
