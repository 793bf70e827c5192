// Sums within one lane.

// x += y, on `count` words. Returns the carry.
INLINED u32 add_words(u32* x, const u32* y, int count) {
  Chain chain = new_chain();
  EACH_WORD for (int k = 0; k < count; ++k) {
    x[k] = chain_add(&chain, x[k], y[k]);
  }
  return chain_add(&chain, 0, 0);
}

INLINED u32 add_word(u32* x, u32 word, int count) {
  Chain chain = new_chain();
  EACH_WORD for (int k = 0; k < count; ++k) {
    x[k] = chain_add(&chain, x[k], k == 0 ? word : 0);
  }
  return chain_add(&chain, 0, 0);
}

// to = x - y. Returns all ones for a borrow, and otherwise 0.
INLINED u32 subtract_words(u32* to, const u32* x, const u32* y, int count) {
  Chain chain = new_chain();
  EACH_WORD for (int k = 0; k < count; ++k) {
    to[k] = chain_subtract(&chain, x[k], y[k]);
  }
  return chain_subtract(&chain, 0, 0);
}

INLINED bool is_all(const u32 x[kDigit], u32 word) {
  u32 differences = 0;
  EACH_WORD for (int k = 0; k < kDigit; ++k) {
    differences |= x[k] ^ word;
  }
  return differences == 0;
}

// What one lane computes in one step: the sum so far, plus a digit of a times a digit of b. For Montgomery's
// product it also adds its digit of the modulus times the multiple that clears lane 0's low digit.
//
// A square needs only half of the word products. Lane i meets digit j, and lane j meets digit i with the same
// weight, so each takes the products a[u] b[v] with u < v twice, and those with u = v once.
typedef struct {
  u32 word[2 * kDigit];  // the low half comes in, and both go out
  u32 top;               // small; it comes in at word kDigit, and goes out at word 2 kDigit
} Sum;

typedef struct {
  u32 word[kDigit];
  u32 minus_inverse;  // of the whole modulus, modulo 2^32
} Modulus;

// For a method that makes its product apart, with `above` as its next word.
INLINED void add_product_to(Sum* sum, const u32 product[2 * kDigit], u32 above) {
  EACH_WORD for (int k = 0; k < kDigit; ++k) {
    sum->word[kDigit + k] = k == 0 ? sum->top : 0;
  }
  sum->top = above + add_words(sum->word, product, 2 * kDigit);
}

// x += y * factor. Returns the word that comes out at the top.
INLINED u32 add_row(u32* x, const u32* y, u32 factor, int count) {
  u64 carry = 0;
  EACH_WORD for (int k = 0; k < count; ++k) {
    carry += (u64)y[k] * factor + x[k];
    x[k] = (u32)carry;
    carry >>= 32;
  }
  return (u32)carry;
}

// Doubles the 2 count words, and adds each a[k] b[k] at word 2k. Returns the word above.
INLINED u32 double_and_add_diagonal(u32* x, const u32* a, const u32* b, int count) {
  const u32 above = x[2 * count - 1] >> 31;
  EACH_WORD for (int k = 2 * count - 1; k >= 0; --k) {
    x[k] = x[k] << 1 | (k > 0 ? x[k - 1] >> 31 : 0);
  }
  Chain chain = new_chain();
  EACH_WORD for (int k = 0; k < count; ++k) {
    chain_add_product(&chain, &x[2 * k], a[k], b[k]);
  }
  return chain_add(&chain, above, 0);
}

// The sum of a column, in three words.
typedef struct {
  u64 low;
  u32 high;
} Column;

INLINED void add_to_column(Column* column, u64 term) {
  column->low += term;
  column->high += column->low < term;
}

// Returns the lowest word, and keeps the rest as the next column's carry.
INLINED u32 next_column(Column* column) {
  const u32 lowest = (u32)column->low;
  column->low = column->low >> 32 | (u64)column->high << 32;
  column->high = 0;
  return lowest;
}

// Adds what has come in at word k of the sum.
INLINED void add_incoming(Column* column, const Sum* sum, int k) {
  if (k <= kDigit) {
    add_to_column(column, k < kDigit ? sum->word[k] : sum->top);
  }
}
