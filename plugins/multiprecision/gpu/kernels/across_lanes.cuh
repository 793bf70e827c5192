// A whole product from a strategy's steps. In each, every lane takes the same digit of b, and the sum then
// moves down by one lane. What leaves lane 0 is a digit of the product's low half, or zero in Montgomery's
// product.

// Adds to each digit the small carry of the lane below. Returns what comes out of the last lane.
INLINED u32 settle(Team team, u32 digit[kDigit], u32 top) {
  if (LANES == 1) {
    return top;
  }
  const u32 from_below = word_from(team, team.lane + LANES - 1, top);
  const u32 carry = add_word(digit, team.lane == 0 ? 0 : from_below, kDigit);
  const u64 carries = carries_among(team, carry != 0, is_all(digit, ~0u));
  add_word(digit, (u32)(carries >> team.lane) & 1, kDigit);
  return word_from(team, LANES - 1, top) + (u32)(carries >> LANES);
}

// The number, with `top` above it, is below twice the modulus.
INLINED void subtract_once(Team team, u32 digit[kDigit], u32 top, const Modulus* modulus) {
  u32 difference[kDigit];
  const u32 borrow = subtract_words(difference, digit, modulus->word, kDigit);
  const u64 borrows = carries_among(team, borrow != 0, LANES > 1 && is_all(difference, 0));
  if (LANES > 1) {
    Chain chain = new_chain();
    EACH_WORD for (int k = 0; k < kDigit; ++k) {
      difference[k] = chain_subtract(&chain, difference[k], k == 0 ? (u32)(borrows >> team.lane) & 1 : 0);
    }
  }
  const bool is_below = top < (u32)(borrows >> LANES);
  EACH_WORD for (int k = 0; k < kDigit; ++k) {
    digit[k] = is_below ? digit[k] : difference[k];
  }
}

// Montgomery's product is left in `high`.
INLINED void multiply(Team team, u32 low[kDigit], u32 high[kDigit], const u32 a[kDigit], const u32 b[kDigit],
                      const Modulus* modulus) {
  Sum sum;
  sum.top = 0;
  EACH_WORD for (int k = 0; k < kDigit; ++k) {
    sum.word[k] = 0;
  }
  ROLLED for (u32 pass = 0; pass < LANES; ++pass) {
    u32 moved[kDigit];
    words_from(team, pass, moved, b, kDigit);
    step(team, &sum, a, moved, modulus);
#ifndef OPERATION_MONTGOMERY
    words_from(team, 0, moved, sum.word, kDigit);
    EACH_WORD for (int k = 0; k < kDigit; ++k) {
      low[k] = team.lane >= pass ? moved[k] : low[k];
      sum.word[k] = team.lane == 0 ? 0 : sum.word[k];
    }
#endif
    // The last lane gets lane 0's digit, which is zero by now.
    words_from(team, team.lane + 1, moved, sum.word, kDigit);
    EACH_WORD for (int k = 0; k < kDigit; ++k) {
      sum.word[k] = sum.word[kDigit + k];
    }
    sum.top += LANES > 1 ? add_words(sum.word, moved, kDigit) : 0;
  }
  const u32 top = settle(team, sum.word, sum.top);
#ifdef OPERATION_MONTGOMERY
  subtract_once(team, sum.word, top, modulus);
#else
  (void)top;
#endif
  EACH_WORD for (int k = 0; k < kDigit; ++k) {
    high[k] = sum.word[k];
  }
}
