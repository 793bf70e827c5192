// The forms of Koç, Acar and Kaliski, "Analyzing and Comparing Montgomery Multiplication Algorithms", within
// a lane. With one lane each is the paper's own.

INLINED u32 multiple_that_clears(Team team, u32 word, const Modulus* modulus) {
  return word_from(team, 0, word * modulus->minus_inverse);
}

#if defined(STRATEGY_SOS)

INLINED void step(Team team, Sum* sum, const u32 a[kDigit], const u32 b[kDigit], const Modulus* modulus) {
  u32* const t = sum->word;
  EACH_WORD for (int row = 0; row < kDigit; ++row) {
    t[row + kDigit] = add_row(t + row, a, b[row], kDigit);
  }
  // A row's carry waits for the next row, in place of rippling.
  u64 top = sum->top;
  EACH_WORD for (int row = 0; row < kDigit; ++row) {
    top += (u64)add_row(t + row, modulus->word, multiple_that_clears(team, t[row], modulus), kDigit) +
           t[row + kDigit];
    t[row + kDigit] = (u32)top;
    top >>= 32;
  }
  sum->top = (u32)top;
}

#elif defined(STRATEGY_CIOS)

INLINED void step(Team team, Sum* sum, const u32 a[kDigit], const u32 b[kDigit], const Modulus* modulus) {
  u32* const t = sum->word;
  u64 top = sum->top;
  EACH_WORD for (int row = 0; row < kDigit; ++row) {
    top += add_row(t + row, a, b[row], kDigit);
    top += add_row(t + row, modulus->word, multiple_that_clears(team, t[row], modulus), kDigit);
    t[row + kDigit] = (u32)top;
    top >>= 32;
  }
  sum->top = (u32)top;
}

#else

INLINED void step(Team team, Sum* sum, const u32 a[kDigit], const u32 b[kDigit], const Modulus* modulus) {
  u32 multiples[kDigit];
  Column column = {0, 0};
  EACH_WORD for (int k = 0; k < 2 * kDigit; ++k) {
    add_incoming(&column, sum, k);
    EACH_WORD for (int u = 0; u < kDigit; ++u) {
      const int v = k - u;
      if (v >= 0 && v < kDigit) {
        add_to_column(&column, (u64)a[u] * b[v]);
      }
      if (v > 0 && v < kDigit) {
        add_to_column(&column, (u64)multiples[u] * modulus->word[v]);
      }
    }
    if (k < kDigit) {
      multiples[k] = multiple_that_clears(team, (u32)column.low, modulus);
      add_to_column(&column, (u64)multiples[k] * modulus->word[0]);
    }
    sum->word[k] = next_column(&column);
  }
  sum->top = (u32)column.low;
}

#endif
