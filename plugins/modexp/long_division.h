// Knuth's Algorithm D, a digit at a time. It gives the classical method its quotients, Barrett's its
// reciprocal, and Montgomery's the way into its form.
#pragma once

#include "plugins/modexp/rows.h"

namespace mulbench {
namespace modexp {

// The quotient digit of U / V, or rarely one more, from the top three digits of U and the top two of V.
// Needs U < b V and v1 >= b/2. Two multiplications and one division.
template <typename Digit, typename Hook>
Digit estimate_quotient(Digit u2, Digit u1, Digit u0, Digit v1, Digit v0, Hook hook) {
  MULBENCH_BOUND(two_digits(u2, u1) <= two_digits(v1, v0) && v1 > kLargest<Digit> / 2);
  const Wide<Digit> top = two_digits(u2, u1);
  Digit q = u2 < v1 ? quotient(top, v1, hook) : kLargest<Digit>;
  Wide<Digit> remainder = top - product(q, v1, hook);
  Wide<Digit> excess = product(q, v0, hook);
  while (high_of<Digit>(remainder) == 0 && excess > two_digits(static_cast<Digit>(remainder), u0)) {
    --q;
    remainder += v1;
    excess -= v0;
  }
  return q;
}

// N has n >= 2 digits and a top digit that is not zero. Only the digits for the estimate are normalised, so
// there is no shifted copy of N.
template <typename Digit, typename Hook>
class LongDivision {
 public:
  LongDivision(const Digit* modulus, size_t n, Hook hook) : modulus_(modulus), n_(n), hook_(hook) {
    for (Digit top = modulus[n - 1]; top <= kLargest<Digit> / 2; top *= 2) {
      ++shift_;
    }
  }

  // R = (b R + digit) mod N, for R < N with room for n+1 digits. Returns the quotient.
  Digit bring_down(Digit* r, Digit digit) const {
    MULBENCH_BOUND(is_below(r, modulus_, n_));
    for (size_t j = n_; j > 0; --j) {
      r[j] = r[j - 1];
    }
    r[0] = digit;
    Digit q = estimate_quotient(normalised(r, n_), normalised(r, n_ - 1), normalised(r, n_ - 2),
                                normalised(modulus_, n_ - 1), normalised(modulus_, n_ - 2), hook_);
    if (subtract_row(r, modulus_, n_, q, hook_) > r[n_]) {
      add(r, modulus_, n_);
      --q;
    }
    return q;
  }

 private:
  Digit normalised(const Digit* x, size_t j) const {
    return high_of<Digit>(static_cast<Wide<Digit>>(two_digits(x[j], j > 0 ? x[j - 1] : Digit{0}) << shift_));
  }

  const Digit* modulus_;
  size_t n_;
  Hook hook_;
  uint8_t shift_ = 0;
};

}  // namespace modexp
}  // namespace mulbench
