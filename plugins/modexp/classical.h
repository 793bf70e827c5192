// The classical method (section 2.1): after each row of the product, estimate a quotient digit and take that
// multiple of N off.
//
// Needs N_{n-1} >= b/2. A product takes 2n(n+1) multiplications, n divisions and n+2 digits of scratch.
#pragma once

#include "plugins/modexp/long_division.h"
#include "plugins/modexp/power.h"

namespace mulbench {
namespace modexp {

template <typename Digit, typename Hook>
class Classical : public Method<Digit, Hook> {
 public:
  Classical(const Power<Digit>& power, Hook hook) : Base(power, hook), c_(this->reserve('C', n_ + 2)) {}

  void multiply(Digit* out, const Digit* a, const Digit* b) {
    hook_.began(Call::Product);
    Digit* const c = c_;
    const size_t n = n_;
    clear(c, n);
    for (size_t i = n; i-- > 0;) {
      // C = b C + A B_i, which is below 2bN
      const Wide<Digit> top = shift_and_add_row(c, a, n, b[i], hook_);
      c[n] = static_cast<Digit>(top);
      c[n + 1] = high_of<Digit>(top);
      MULBENCH_BOUND(is_below_times<Digit>(c + 1, n + 1, modulus_, n, 2));
      hook_.stepped(Step::Multiply, 'C', c, n + 2);

      // If C >= bN, C -= bN. The quotient is then one digit.
      subtract_until_below(c + 1, modulus_, n, hook_);
      const Digit q = estimate_quotient(c[n], c[n - 1], c[n - 2], modulus_[n - 1], modulus_[n - 2], hook_);
      c[n] -= subtract_row(c, modulus_, n, q, hook_);
      hook_.stepped(Step::Reduce, 'C', c, n + 2);

      if (c[n] != 0) {  // C is negative, about twice in b rows
        hook_.took(Branch::AddBack);
        c[n] += add(c, modulus_, n);
        hook_.stepped(Step::Correct, 'C', c, n + 2);
      }
    }
    copy(out, c, n);
  }

 private:
  using Base = Method<Digit, Hook>;
  using Base::hook_;
  using Base::modulus_;
  using Base::n_;

  Digit* const c_;
};

}  // namespace modexp
}  // namespace mulbench
