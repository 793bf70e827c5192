// Ha and Moon's common-multiplicand form of the diminished radix (the paper's Figure 4).
//
// In S C and S S, digit i of the multiplier meets S b^i. T = S b^i (mod N) is folded once for both products,
// whose sums X and Y are folded only at the end.
//
// Needs what dr.h does. A pair takes 3n^2 - dn + 3n - 3d multiplications and 3n + 5 digits of scratch.
#pragma once

#include "plugins/modexp/dr_figure4.h"

namespace mulbench {
namespace modexp {

template <typename Digit, typename Hook>
class DiminishedRadixCm : public DiminishedRadixFigure4<Digit, Hook> {
 public:
  DiminishedRadixCm(const Power<Digit>& power, Hook hook)
      : Base(power, hook), y_(this->reserve('Y', n_ + above_)) {}

  // (C, S) = (S C, S S)
  void pair(Digit* c, Digit* s) {
    hook_.began(Call::Pair);
    const size_t n = n_;
    clear(x_, n + above_);
    clear(y_, n + above_);
    copy(t_, s, n);
    for (size_t i = 0; i < n; ++i) {
      if (i > 0) {
        advance_multiplicand();
      }
      accumulate('X', x_, c[i]);
      accumulate('Y', y_, s[i]);
    }
    fold_sum('X', x_);
    fold_sum('Y', y_);
    this->finish('X', x_, c);
    this->finish('Y', y_, s);
  }

 private:
  using Base = DiminishedRadixFigure4<Digit, Hook>;
  using Base::above_;
  using Base::accumulate;
  using Base::advance_multiplicand;
  using Base::fold_sum;
  using Base::hook_;
  using Base::n_;
  using Base::t_;
  using Base::x_;

  Digit* const y_;
};

// The same pairs, with the single products of dr.h.
template <typename Digit, typename Hook>
class DiminishedRadixCmHorner : public DiminishedRadixCm<Digit, Hook> {
 public:
  using DiminishedRadixCm<Digit, Hook>::DiminishedRadixCm;

  void multiply(Digit* out, const Digit* a, const Digit* b) {
    DiminishedRadix<Digit, Hook>::multiply(out, a, b);
  }
};

template <typename Digit, typename Hook>
void multiply_and_square(DiminishedRadixCm<Digit, Hook>& method, Digit* c, Digit* s) {
  method.pair(c, s);
}

template <typename Digit, typename Hook>
void multiply_and_square(DiminishedRadixCmHorner<Digit, Hook>& method, Digit* c, Digit* s) {
  method.pair(c, s);
}

}  // namespace modexp
}  // namespace mulbench
