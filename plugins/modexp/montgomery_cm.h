// Ha and Moon's common-multiplicand form of Montgomery's method (the paper's Figure 3).
//
// In S C / R and S S / R, digit i of the multiplier meets S b^(i-n). T = S b^(i-n+2) is reduced once for both
// products, and two steps at the end supply the missing b^-2.
//
// Needs N odd. A pair takes 3n^2 + 3n + 2 multiplications and 3n + 4 digits of scratch.
#pragma once

#include "plugins/modexp/montgomery.h"

namespace mulbench {
namespace modexp {

template <typename Digit, typename Hook>
class MontgomeryCm : public Montgomery<Digit, Hook> {
 public:
  MontgomeryCm(const Power<Digit>& power, Hook hook)
      : Base(power, hook, digits_above_sum<Digit>(power.digits)),
        above_(digits_above_sum<Digit>(n_)),
        y_(this->reserve('Y', n_ + above_)),
        t_(this->reserve('T', n_)) {}

  // (C, S) = (S C / R, S S / R)
  void pair(Digit* c, Digit* s) {
    hook_.began(Call::Pair);
    const size_t n = n_;
    clear(x_, n + above_);
    clear(y_, n + above_);
    copy(t_, s, n);
    for (size_t i = n - 2; i-- > 0;) {
      this->step('T', t_, n);
      MULBENCH_BOUND(is_below(t_, this->modulus_, n));  // T stays below N
      accumulate('X', x_, t_, c[i]);
      accumulate('Y', y_, t_, s[i]);
    }
    for (size_t i = n - 2; i < n; ++i) {  // X and Y start below n b N
      accumulate('X', x_, s, c[i]);
      this->step('X', x_, n + above_);
      accumulate('Y', y_, s, s[i]);
      this->step('Y', y_, n + above_);
    }
    // Each is below 3N while n <= b, so a second subtraction does occur.
    MULBENCH_BOUND(n > kLargest<Digit> || is_below_times<Digit>(x_, n + above_, this->modulus_, n, 3));
    MULBENCH_BOUND(n > kLargest<Digit> || is_below_times<Digit>(y_, n + above_, this->modulus_, n, 3));
    this->finish('X', x_, c);
    this->finish('Y', y_, s);
  }

 private:
  using Base = Montgomery<Digit, Hook>;
  using Base::hook_;
  using Base::n_;
  using Base::x_;

  void accumulate(char name, Digit* sum, const Digit* a, Digit m) const {
    add_digit(sum + n_, above_, add_row(sum, a, n_, m, hook_));
    hook_.stepped(Step::Multiply, name, sum, n_ + above_);
  }

  const size_t above_;
  Digit* const y_;
  Digit* const t_;
};

template <typename Digit, typename Hook>
void multiply_and_square(MontgomeryCm<Digit, Hook>& method, Digit* c, Digit* s) {
  method.pair(c, s);
}

}  // namespace modexp
}  // namespace mulbench
