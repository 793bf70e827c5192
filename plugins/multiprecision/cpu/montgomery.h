// What the forms of Montgomery's product share. They follow Koç, Acar and Kaliski, "Analyzing and Comparing
// Montgomery Multiplication Algorithms". With R = 2^(64 n), each adds to a b the multiple of the odd modulus
// that clears its n low words, which gives a b / R. For a < R and b < modulus that is below twice the
// modulus. Each takes 2 n^2 + n word products, and has no branch or address that depends on a or b.
#pragma once

#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

struct Modulus {
  const Word* words;
  size_t n;
  Word minus_inverse;  // of its lowest word
};

// r += modulus, if the mask is all ones.
inline void add_masked(Word* r, const Modulus& modulus, Word mask) {
  asm("" : "+r"(mask));  // or the compiler may branch on it
  Wide sum = 0;
  for (size_t i = 0; i < modulus.n; ++i) {
    sum = Wide{r[i]} + (modulus.words[i] & mask) + high_of(sum);
    r[i] = low_of(sum);
  }
}

// r = t mod modulus, where t has n + 1 words and is below twice the modulus.
inline void subtract_once(Word* r, const Word* t, const Modulus& modulus) {
  add_masked(r, modulus, t[modulus.n] - PlainWords::subtract(r, t, modulus.words, modulus.n));
}

}  // namespace mulbench::multiprecision
