// The routines that every plain strategy stands on, so that their crossovers are fair. An integer is an array
// of words, lowest first. A product is a square if both factors are the same array.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace mulbench::multiprecision {

using Word = uint64_t;
__extension__ using Wide = unsigned __int128;
inline constexpr unsigned kWordBits = 64;

constexpr Word low_of(Wide wide) {
  return static_cast<Word>(wide);
}
constexpr Word high_of(Wide wide) {
  return static_cast<Word>(wide >> kWordBits);
}

struct PlainWords {
  static Wide product(Word x, Word y) { return Wide{x} * y; }

  // r = x + y, on n words. Returns the carry. r may be x or y.
  static Word add(Word* r, const Word* x, const Word* y, size_t n) {
    Word carry = 0;
    for (size_t i = 0; i < n; ++i) {
      const Word sum = x[i] + y[i];
      const Word overflowed = sum < y[i] ? 1 : 0;
      r[i] = sum + carry;
      carry = overflowed | (r[i] < carry ? 1 : 0);
    }
    return carry;
  }

  // r = x - y. Returns the borrow.
  static Word subtract(Word* r, const Word* x, const Word* y, size_t n) {
    Word borrow = 0;
    for (size_t i = 0; i < n; ++i) {
      const Word difference = x[i] - y[i];
      const Word underflowed = x[i] < y[i] ? 1 : 0;
      r[i] = difference - borrow;
      borrow = underflowed | (difference < borrow ? 1 : 0);
    }
    return borrow;
  }
};

// The same, for a run that is not timed.
struct CountedWords : PlainWords {
  int64_t* products;

  [[nodiscard]] Wide product(Word x, Word y) const {
    ++*products;
    return Wide{x} * y;
  }
};

// r += x * factor. Returns the word that comes out at the top.
template <typename Words>
Word add_row(const Words& words, Word* r, const Word* x, size_t n, Word factor) {
  Word carry = 0;
  for (size_t i = 0; i < n; ++i) {
    const Wide sum = words.product(x[i], factor) + r[i] + carry;  // at most 2^128 - 1
    r[i] = low_of(sum);
    carry = high_of(sum);
  }
  return carry;
}

// These two stop where the carry does, so their time depends on r.
inline Word add_word(Word* r, size_t n, Word carry) {
  for (size_t i = 0; i < n && carry != 0; ++i) {
    r[i] += carry;
    carry = r[i] < carry ? 1 : 0;
  }
  return carry;
}

inline Word subtract_word(Word* r, size_t n, Word borrow) {
  for (size_t i = 0; i < n && borrow != 0; ++i) {
    const Word before = r[i];
    r[i] -= borrow;
    borrow = before < borrow ? 1 : 0;
  }
  return borrow;
}

// r += y and r -= y, where r has n words and y has m <= n.
template <typename Words>
Word add_into(const Words& words, Word* r, size_t n, const Word* y, size_t m) {
  return add_word(r + m, n - m, words.add(r, r, y, m));
}

template <typename Words>
Word subtract_from(const Words& words, Word* r, size_t n, const Word* y, size_t m) {
  return subtract_word(r + m, n - m, words.subtract(r, r, y, m));
}

// r = |x - y|, where x has n words, and y has n or one fewer. Returns whether x < y.
template <typename Words>
bool difference(const Words& words, Word* r, const Word* x, size_t n, const Word* y, size_t m) {
  const Word top = n > m ? x[m] : 0;
  size_t differing = m;
  while (differing > 0 && x[differing - 1] == y[differing - 1]) {
    --differing;
  }
  const bool negative = top == 0 && differing > 0 && x[differing - 1] < y[differing - 1];
  const Word borrow = words.subtract(r, negative ? y : x, negative ? x : y, m);
  if (n > m) {
    r[m] = top - borrow;
  }
  return negative;
}

// The sum of one column's products, in three words.
struct Column {
  Wide sum = 0;
  Word top = 0;

  void add(Wide term) {
    sum += term;
    top += sum < term ? 1 : 0;
  }
  // Returns the lowest word, and keeps the rest as the next column's carry.
  Word next() {
    const Word lowest = low_of(sum);
    *this = {Wide{top} << kWordBits | high_of(sum), 0};
    return lowest;
  }
};

// -1/x modulo 2^64, for an odd x. It starts right to 3 bits, which each of Newton's steps doubles.
constexpr Word minus_inverse(Word x) {
  Word inverse = x;
  for (int step = 0; step < 5; ++step) {
    inverse *= 2 - x * inverse;
  }
  return 0 - inverse;
}

// Enough for Karatsuba's and Toom's methods on n words, with all their levels.
constexpr size_t scratch_words(size_t n) {
  return 6 * n + 512;
}

}  // namespace mulbench::multiprecision
