// Montgomery's method in Dusse and Kaliski's form (section 2.2). With R = b^n, a number X is held as
// X R mod N, and a product is A B / R mod N. Each row is followed by a step that adds the multiple of N that
// clears the lowest digit, and drops that digit. No quotient is estimated.
//
// Needs N odd. A product takes 2n^2 + n multiplications and n+2 digits of scratch.
#pragma once

#include "plugins/modexp/long_division.h"
#include "plugins/modexp/power.h"

namespace mulbench {
namespace modexp {

template <typename Digit, typename Hook>
class Montgomery : public Method<Digit, Hook> {
 public:
  Montgomery(const Power<Digit>& power, Hook hook, size_t digits_above = 2)
      : Base(power, hook),
        x_(this->reserve('X', n_ + digits_above)),
        minus_inverse_(static_cast<Digit>(0 - inverse_of(modulus_[0], hook))) {}

  void multiply(Digit* out, const Digit* a, const Digit* b) {
    hook_.began(Call::Product);
    Digit* const x = x_;
    const size_t n = n_;
    clear(x, n + 2);
    for (size_t i = 0; i < n; ++i) {
      add_digit(x + n, 2, add_row(x, a, n, b[i], hook_));
      hook_.stepped(Step::Multiply, 'X', x, n + 2);
      step('X', x, n + 2);
      MULBENCH_BOUND(is_below_times<Digit>(x, n + 2, modulus_, n, 2));  // X < 2N
    }
    finish('X', x, out);
  }

  // A R mod N
  void enter(Digit* a) {
    const LongDivision<Digit, Hook> division(modulus_, n_, hook_);
    copy(x_, a, n_);
    for (size_t i = 0; i < n_; ++i) {
      division.bring_down(x_, 0);
    }
    copy(a, x_, n_);
  }

  void leave(Digit* a, Digit* spare) {
    set_to_one(spare, n_);
    multiply(a, a, spare);
  }

 protected:
  using Base = Method<Digit, Hook>;
  using Base::hook_;
  using Base::modulus_;
  using Base::n_;

  // X = (X + m N) / b with m = -X_0 / N_0 mod b, on n or more digits. n+1 multiplications.
  void step(char name, Digit* x, size_t digits) const {
    const auto m = static_cast<Digit>(product(x[0], minus_inverse_, hook_));
    Digit carry = add_row_and_shift(x, modulus_, n_, m, hook_);
    for (size_t j = n_; j < digits; ++j) {
      x[j - 1] = x[j] + carry;
      carry = x[j - 1] < carry;
    }
    x[digits - 1] = carry;
    hook_.stepped(Step::Reduce, name, x, digits);
  }

  void finish(char name, Digit* x, Digit* out) const {
    subtract_until_below(x, modulus_, n_, hook_);
    hook_.stepped(Step::Correct, name, x, n_ + 2);
    copy(out, x, n_);
  }

  Digit* const x_;

 private:
  const Digit minus_inverse_;
};

}  // namespace modexp
}  // namespace mulbench
