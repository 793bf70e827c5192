// Mohan and Adiga's diminished radix (section 2.3). The modulus is N = b^n - N' with 0 < N' < b^(n-d): its
// top d digits are all ones. As b^n = N' (mod N), the digits t above the n-th fold back in as t N'.
//
// This is Horner's form, which has the counts that the paper's text gives. Its Figure 4 is in dr_figure4.h.
//
// Needs d >= 2, and takes N' in place of N. A product takes 2n^2 - dn multiplications and n+2 digits of
// scratch.
#pragma once

#include "plugins/modexp/power.h"

namespace mulbench {
namespace modexp {

template <typename Digit, typename Hook>
class DiminishedRadix : public Method<Digit, Hook> {
 public:
  DiminishedRadix(const Power<Digit>& power, Hook hook, size_t digits_above = 2)
      : Base(power, hook), x_(this->reserve('X', n_ + digits_above)), short_(n_ - power.delta) {}

  void multiply(Digit* out, const Digit* a, const Digit* b) {
    hook_.began(Call::Product);
    Digit* const x = x_;
    const size_t n = n_;
    clear(x, n);
    for (size_t i = n; i-- > 0;) {
      // X = b X + A B_i, whose top t is below 2b
      const Wide<Digit> t = shift_and_add_row(x, a, n, b[i], hook_);
      MULBENCH_BOUND(high_of<Digit>(t) < 2);
      x[n] = static_cast<Digit>(t);
      x[n + 1] = high_of<Digit>(t);
      hook_.stepped(Step::Multiply, 'X', x, n + 2);

      // X = (X mod b^n) + t N'
      x[n] = x[n + 1] = 0;
      add_multiple(x, 0, static_cast<Digit>(t));
      if (high_of<Digit>(t) != 0) {
        add_once(x, 1);
      }
      fold_carry(x);
      hook_.stepped(Step::Reduce, 'X', x, n + 2);
    }
    finish('X', x, out);
  }

 protected:
  using Base = Method<Digit, Hook>;
  using Base::hook_;
  using Base::modulus_;
  using Base::n_;

  // X += t N' b^place, on n+1 digits. n-d multiplications.
  void add_multiple(Digit* x, size_t place, Digit t) const {
    const size_t end = place + short_;
    add_digit(x + end, n_ + 1 - end, add_row(x + place, modulus_, short_, t, hook_));
  }

  // X += N' b^place
  void add_once(Digit* x, size_t place) const {
    const size_t end = place + short_;
    add_digit(x + end, n_ + 1 - end, add(x + place, modulus_, short_));
  }

  // Brings X below b^n. Once is enough if t had at most d digits.
  void fold_carry(Digit* x) const {
    while (x[n_] != 0) {
      hook_.took(Branch::FoldCarry);
      --x[n_];
      add_once(x, 0);
    }
  }

  // X >= N exactly if X + N' reaches b^n, and that needs a top digit of all ones.
  void finish(char name, Digit* x, Digit* out) const {
    copy(out, x, n_);
    if (x[n_ - 1] == kLargest<Digit>) {
      add_once(x, 0);
      if (x[n_] != 0) {
        copy(out, x, n_);
      }
    }
    hook_.stepped(Step::Correct, name, out, n_);
  }

  Digit* const x_;
  const size_t short_;  // n-d, the digits of N'
};

}  // namespace modexp
}  // namespace mulbench
