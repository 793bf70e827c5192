// The diminished radix as the paper's Figure 4 has it, with one sum. Digit i of the multiplier meets
// T = A b^i (mod N), and the sum X is folded only at the end.
//
// Needs what dr.h does. A product takes 2n^2 - dn + n - d multiplications and 2n + 3 digits of scratch.
#pragma once

#include "plugins/modexp/dr.h"

namespace mulbench {
namespace modexp {

template <typename Digit, typename Hook>
class DiminishedRadixFigure4 : public DiminishedRadix<Digit, Hook> {
 public:
  DiminishedRadixFigure4(const Power<Digit>& power, Hook hook)
      : Base(power, hook, digits_above_sum<Digit>(power.digits)),
        above_(digits_above_sum<Digit>(n_)),
        t_(this->reserve('T', n_ + 1)) {}

  void multiply(Digit* out, const Digit* a, const Digit* b) {
    hook_.began(Call::Product);
    clear(x_, n_ + above_);
    copy(t_, a, n_);
    for (size_t i = 0; i < n_; ++i) {
      if (i > 0) {
        advance_multiplicand();
      }
      accumulate('X', x_, b[i]);
    }
    fold_sum('X', x_);
    this->finish('X', x_, out);
  }

 protected:
  using Base = DiminishedRadix<Digit, Hook>;
  using Base::hook_;
  using Base::modulus_;
  using Base::n_;
  using Base::short_;
  using Base::x_;

  // T = (b T mod b^n) + T_{n-1} N'. The row shifts the digits beside N'; the d above it move by themselves.
  void advance_multiplicand() const {
    Digit* const t = t_;
    Wide<Digit> sum = shift_and_add_row(t, modulus_, short_, t[n_ - 1], hook_);
    for (Digit *digit = t + short_, *end = t + n_; digit != end; ++digit) {
      const Digit moved = *digit;
      *digit = static_cast<Digit>(sum);
      sum = Wide<Digit>{high_of<Digit>(sum)} + (digit + 1 != end ? moved : Digit{0});
    }
    t[n_] = static_cast<Digit>(sum);
    this->fold_carry(t);
    hook_.stepped(Step::Reduce, 'T', t, n_ + 1);
  }

  void accumulate(char name, Digit* sum, Digit m) const {
    add_digit(sum + n_, above_, add_row(sum, t_, n_, m, hook_));
    hook_.stepped(Step::Multiply, name, sum, n_ + above_);
  }

  // The sum is below n b^(n+1), so its top takes a row for each of its digits.
  void fold_sum(char name, Digit* sum) const {
    for (size_t place = 0; place < above_; ++place) {
      const Digit t = sum[n_ + place];
      sum[n_ + place] = 0;
      this->add_multiple(sum, place, t);
    }
    this->fold_carry(sum);
    hook_.stepped(Step::Reduce, name, sum, n_ + above_);
  }

  const size_t above_;
  Digit* const t_;
};

}  // namespace modexp
}  // namespace mulbench
