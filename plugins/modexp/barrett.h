// Barrett's method, which the paper names and leaves out for its memory. The whole product P comes first. Its
// quotient is then estimated with the reciprocal U = floor(b^2n / N), and no division.
//
// Needs N_{n-1} >= b/2. A product takes 2n^2 + 4n multiplications and 4n + 4 digits of scratch.
#pragma once

#include "plugins/modexp/long_division.h"
#include "plugins/modexp/power.h"

namespace mulbench {
namespace modexp {

template <typename Digit, typename Hook>
class Barrett : public Method<Digit, Hook> {
 public:
  Barrett(const Power<Digit>& power, Hook hook)
      : Base(power, hook),
        u_(this->reserve('U', n_ + 1)),
        p_(this->reserve('P', 2 * n_)),
        q_(this->reserve('Q', n_ + 3)) {
    const LongDivision<Digit, Hook> division(modulus_, n_, hook);
    clear(p_, n_);
    p_[n_ - 1] = 1;
    for (size_t i = n_ + 1; i-- > 0;) {
      u_[i] = division.bring_down(p_, 0);
    }
  }

  void multiply(Digit* out, const Digit* a, const Digit* b) {
    hook_.began(Call::Product);
    Digit* const p = p_;
    Digit* const q = q_;
    const size_t n = n_;
    clear(p, n);
    for (size_t i = 0; i < n; ++i) {
      p[n + i] = add_row(p + i, a, n, b[i], hook_);
      hook_.stepped(Step::Multiply, 'P', p, n + i + 1);
    }

    // Q = (P / b^(n-1)) U / b^(n-1), without the columns below. Q / b^2 is the quotient, or a few less.
    clear(q, 2);
    for (size_t i = 0; i <= n; ++i) {
      const size_t skipped = i < n ? n - 1 - i : 0;
      q[i + 2] = add_row(q + (i < n ? 0 : 1), u_ + skipped, n + 1 - skipped, p[n - 1 + i], hook_);
      hook_.stepped(Step::Multiply, 'Q', q, i + 3);
    }

    // P -= (Q / b^2) N. The difference fits n+1 digits, so no more are computed.
    p[n] -= subtract_row(p, modulus_, n, q[2], hook_);
    hook_.stepped(Step::Reduce, 'P', p, n + 1);
    for (size_t i = 1; i < n; ++i) {
      subtract_row(p + i, modulus_, n + 1 - i, q[i + 2], hook_);
      hook_.stepped(Step::Reduce, 'P', p, n + 1);
    }
    subtract_until_below(p, modulus_, n, hook_);
    hook_.stepped(Step::Correct, 'P', p, n + 1);
    copy(out, p, n);
  }

 private:
  using Base = Method<Digit, Hook>;
  using Base::hook_;
  using Base::modulus_;
  using Base::n_;

  Digit* const u_;
  Digit* const p_;
  Digit* const q_;
};

}  // namespace modexp
}  // namespace mulbench
