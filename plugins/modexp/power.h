// The paper's Figure 2: binary exponentiation from right to left, so that both products of a one bit share S.
//
//   S = A, C = 1
//   for each bit of the exponent, lowest first:
//     (C, S) = (S C, S S) if it is one, else S = S S
//
// Nothing here runs in constant time.
#pragma once

#include "plugins/modexp/rows.h"

namespace mulbench {
namespace modexp {

// One exponentiation. The modulus has at least two digits, of which the top one is not zero, and the base is
// below it. On AVR this is eight 16-bit words.
template <typename Digit>
struct Power {
  Digit* result;            // C
  Digit* base;              // S; it is overwritten
  const Digit* modulus;     // N, or N' for a diminished radix
  const uint8_t* exponent;  // lowest byte first
  Digit* scratch;           // all the other memory that a method uses, but for a few digits of stack
  size_t digits;            // n
  size_t exponent_bits;     // k
  size_t delta;             // of a diminished radix
};

// What the methods have in common. Each adds multiply(out, a, b), where `out` may be an operand.
template <typename Digit, typename Hook>
class Method {
 public:
  Method(const Power<Digit>& power, Hook hook)
      : modulus_(power.modulus), n_(power.digits), hook_(hook), unused_(power.scratch) {}

  // Into and out of the form that the method computes in.
  void enter(Digit* /*x*/) {}
  void leave(Digit* /*x*/, Digit* /*spare*/) {}

 protected:
  Digit* reserve(char name, size_t digits) {
    hook_.reserved(name, digits);
    unused_ += digits;
    return unused_ - digits;
  }

  const Digit* const modulus_;
  const size_t n_;
  const Hook hook_;

 private:
  Digit* unused_;
};

// The common-multiplicand methods overload this.
template <typename AnyMethod, typename Digit>
void multiply_and_square(AnyMethod& method, Digit* c, Digit* s) {
  method.multiply(c, s, c);
  method.multiply(s, s, s);
}

template <template <typename, typename> class MethodOf, typename Digit, typename Hook>
void exponentiate(const Power<Digit>& power, Hook hook) {
  Digit* const c = power.result;
  Digit* const s = power.base;
  hook.began(Call::Setup);
  MethodOf<Digit, Hook> method(power, hook);
  set_to_one(c, power.digits);
  method.enter(c);
  method.enter(s);
  for (size_t bit = 0; bit < power.exponent_bits; ++bit) {
    if ((power.exponent[bit / 8] >> bit % 8 & 1) != 0) {
      multiply_and_square(method, c, s);
      hook.stepped(Step::Result, 'C', c, power.digits);
    } else {
      method.multiply(s, s, s);
    }
    hook.stepped(Step::Result, 'S', s, power.digits);
  }
  method.leave(c, s);
}

}  // namespace modexp
}  // namespace mulbench
