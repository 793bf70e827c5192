// Morita and Yang's method (the paper's Figure 1). Dividing by D = N_{n-1} + 1 never overestimates, so C is
// never negative and nothing is added back. C stays one digit longer than N until the end.
//
// Needs N_{n-1} >= b/2 and b >= 8. A product takes 2n^2 + n multiplications, of which the paper's n(n+1) are
// the reduction, 2n + 1 divisions and n+2 digits of scratch.
#pragma once

#include "plugins/modexp/power.h"

namespace mulbench {
namespace modexp {

template <typename Digit, typename Hook>
class MoritaYang : public Method<Digit, Hook> {
 public:
  MoritaYang(const Power<Digit>& power, Hook hook)
      : Base(power, hook),
        c_(this->reserve('C', n_ + 2)),
        divisor_(Wide<Digit>{modulus_[n_ - 1]} + 1),
        lookahead_from_((divisor_ << kWidth<Digit>)-divisor_) {}

  void multiply(Digit* out, const Digit* a, const Digit* b) {
    hook_.began(Call::Product);
    Digit* const c = c_;
    const size_t n = n_;
    clear(c, n + 1);
    for (size_t i = n; i-- > 0;) {  // C / b^(n-1) < (b-1) D
      MULBENCH_BOUND(two_digits(c[n], c[n - 1]) < lookahead_from_);
      // Step 2: C = b C + A B_i
      const Wide<Digit> top = shift_and_add_row(c, a, n, b[i], hook_);
      c[n + 1] = c[n] + high_of<Digit>(top);
      c[n] = static_cast<Digit>(top);
      hook_.stepped(Step::Multiply, 'C', c, n + 2);

      // Steps 3 and 4: C -= q b N
      c[n + 1] -= subtract_row(c + 1, modulus_, n, over_divisor(c[n + 1], c[n]), hook_);
      // Steps 5 and 6: again, where q is at most 2
      MULBENCH_BOUND(two_digits(c[n + 1], c[n]) < 3 * divisor_);
      Digit q = over_divisor(c[n + 1], c[n]);
      if (q > 0) {
        hook_.took(Branch::SecondQuotient);
      }
      for (; q > 0; --q) {
        c[n + 1] -= subtract(c + 1, modulus_, n);
      }
      hook_.stepped(Step::Reduce, 'C', c, n + 2);

      // Step 7: C -= (b-1) N. Without this the next q could need two digits.
      if (c[n + 1] != 0 || two_digits(c[n], c[n - 1]) >= lookahead_from_) {
        hook_.took(Branch::Lookahead);
        add_digit(c + n, 2, add(c, modulus_, n));
        c[n + 1] -= subtract(c + 1, modulus_, n);
        hook_.stepped(Step::Correct, 'C', c, n + 2);
      }
    }
    // Steps 10 to 13
    c[n] -= subtract_row(c, modulus_, n, over_divisor(c[n], c[n - 1]), hook_);
    hook_.stepped(Step::Reduce, 'C', c, n + 2);
    subtract_until_below(c, modulus_, n, hook_);
    hook_.stepped(Step::Correct, 'C', c, n + 2);
    copy(out, c, n);
  }

 private:
  using Base = Method<Digit, Hook>;
  using Base::hook_;
  using Base::modulus_;
  using Base::n_;

  // D is b when the top digit is all ones, and the division is then a shift.
  Digit over_divisor(Digit high, Digit low) const {
    const auto digit = static_cast<Digit>(divisor_);
    return digit == 0 ? high : quotient(two_digits(high, low), digit, hook_);
  }

  Digit* const c_;
  const Wide<Digit> divisor_;         // D
  const Wide<Digit> lookahead_from_;  // (b-1) D
};

}  // namespace modexp
}  // namespace mulbench
