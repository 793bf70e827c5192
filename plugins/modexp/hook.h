// What a method tells whoever is watching. Timed code and firmware pass NoHook, which compiles to nothing;
// counting.h has the hook that listens.
#pragma once

#include "plugins/modexp/digits.h"

namespace mulbench {
namespace modexp {

enum class Call : uint8_t {
  Setup,    // constants, and the way into Montgomery's form
  Product,  // one modular product
  Pair,     // S C and S S together
};

enum class Step : uint8_t {
  Multiply,  // a row of digit products was added
  Reduce,    // a multiple of the modulus was taken off
  Correct,   // a lookahead, an add-back or the final subtractions
  Result,    // C or S, after a bit of the exponent
};

// Random operands seldom take these branches, but for the last.
enum class Branch : uint8_t { Lookahead, AddBack, SecondSubtraction, FoldCarry, SecondQuotient };

struct NoHook {
  void multiplied() const {}
  void divided() const {}
  void began(Call /*call*/) const {}
  void took(Branch /*branch*/) const {}
  // Integers go by their letter in the method's comments.
  void reserved(char /*name*/, size_t /*digits*/) const {}
  template <typename Digit>
  void stepped(Step /*step*/, char /*name*/, const Digit* /*value*/, size_t /*digits*/) const {}
};

}  // namespace modexp
}  // namespace mulbench
