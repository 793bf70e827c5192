// One level of Karatsuba's method within a lane, over rows, and with no branch. kDigit is even.

enum { kHalf = kDigit / 2 };

// x = -x if the mask is all ones. Returns the carry.
INLINED u32 negate_if(u32* x, u32 mask, int count) {
  EACH_WORD for (int k = 0; k < count; ++k) {
    x[k] ^= mask;
  }
  return add_word(x, mask & 1, count);
}

// |x0 - x1|. Returns all ones if x0 < x1.
INLINED u32 halves_difference(u32 to[kHalf], const u32 x[kDigit]) {
  const u32 negative = subtract_words(to, x, x + kHalf, kHalf);
  negate_if(to, negative, kHalf);
  return negative;
}

INLINED void step(Team team, Sum* sum, const u32 a[kDigit], const u32 b[kDigit], const Modulus* modulus) {
  const bool squares = kSquares && LANES == 1;  // with more lanes the two digits differ
  u32 of_a[kHalf];
  u32 of_b[kHalf];
  const u32 a_negative = halves_difference(of_a, a);
  const u32 subtracts = ~(a_negative ^ (squares ? a_negative : halves_difference(of_b, b)));
  u32 middle[kDigit];
  u32 product[2 * kDigit];
  by_rows(middle, of_a, squares ? of_a : of_b, kHalf, squares);
  by_rows(product, a, b, kHalf, squares);
  by_rows(product + kDigit, a + kHalf, b + kHalf, kHalf, squares);

  // `top` may wrap below zero, until both products have been added.
  u32 top = subtracts + negate_if(middle, subtracts, kDigit);
  top += add_words(middle, product, kDigit);
  top += add_words(middle, product + kDigit, kDigit);
  top += add_words(product + kHalf, middle, kDigit);
  add_word(product + kHalf + kDigit, top, kHalf);
  add_product_to(sum, product, 0);
}
