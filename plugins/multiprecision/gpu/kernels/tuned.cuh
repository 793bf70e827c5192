// Rows on carry chains. A wide multiply adds into an aligned pair of registers, so the sum is kept as two
// numbers: one of pairs that start at even words, and one of those that start at odd words. A row is then two
// chains, with one instruction for each word product.

typedef struct {
  u32 even[2 * kDigit + 2];
  u32 odd[2 * kDigit + 2];
} SplitSum;

// Those whose pairs start at this word.
INLINED u32* aligned_at(SplitSum* sum, int word) {
  return word % 2 == 0 ? sum->even : sum->odd;
}

// Adds x[j] * factor at word row + j, for j = first, first + 2, and so on below `count`.
//
// One of a row's two chains ends a word lower than the other. Its carry starts the pair above, which no
// product has reached. The other ends on a pair that holds only such carries, and so cannot overflow the
// first time.
INLINED void add_alternate(SplitSum* sum, Chain* chain, const u32* x, int first, int count, u32 factor,
                           int row, bool is_first_time) {
  u32* const words = aligned_at(sum, row + first);
  EACH_WORD for (int j = first; j < count; j += 2) {
    chain_add_product(chain, &words[row + j], x[j], factor);
  }
  u32* const above = aligned_at(sum, row + count) + row + count;
  if ((count - first) % 2 == 0) {
    above[0] = chain_add(chain, above[0], 0);
  } else if (!is_first_time) {
    above[1] = chain_add(chain, above[1], 0);
  }
}

INLINED void clear(SplitSum* sum) {
  EACH_WORD for (int k = 0; k < 2 * kDigit + 2; ++k) {
    sum->even[k] = sum->odd[k] = 0;
  }
}

#ifdef OPERATION_SQUARE

INLINED void step(Team team, Sum* sum, const u32 a[kDigit], const u32 b[kDigit], const Modulus* modulus) {
  SplitSum split;
  clear(&split);
  EACH_WORD for (int row = 0; row + 1 < kDigit; ++row) {
    UNROLLED for (int first = 0; first < 2; ++first) {
      if (row + 1 + first < kDigit) {
        Chain chain = new_chain();
        add_alternate(&split, &chain, b + row + 1, first, kDigit - row - 1, a[row], 2 * row + 1, true);
      }
    }
  }
  add_words(split.even, split.odd, 2 * kDigit);
  add_product_to(sum, split.even, double_and_add_diagonal(split.even, a, b, kDigit));
}

#else

INLINED void step(Team team, Sum* sum, const u32 a[kDigit], const u32 b[kDigit], const Modulus* modulus) {
  SplitSum split;
  clear(&split);
  EACH_WORD for (int k = 0; k < kDigit; ++k) {
    split.even[k] = sum->word[k];
  }
  aligned_at(&split, kDigit)[kDigit] = sum->top;
  EACH_WORD for (int row = 0; row < kDigit; ++row) {
    // The lowest word is made whole, and its carry starts the chain above it.
    u32* const lowest = aligned_at(&split, row) + row;
    Chain chain = new_chain();
    *lowest = chain_add(&chain, *lowest, aligned_at(&split, row + 1)[row]);
    add_alternate(&split, &chain, a, 1, kDigit, b[row], row, true);
    chain = new_chain();
    add_alternate(&split, &chain, a, 0, kDigit, b[row], row, true);
#ifdef OPERATION_MONTGOMERY
    const u32 multiple = word_from(team, 0, *lowest * modulus->minus_inverse);
    UNROLLED for (int first = 0; first < (kDigit > 1 ? 2 : 1); ++first) {
      chain = new_chain();
      add_alternate(&split, &chain, modulus->word, first, kDigit, multiple, row, false);
    }
#endif
    sum->word[row] = *lowest;
  }
  add_words(split.even + kDigit, split.odd + kDigit, kDigit + 1);
  EACH_WORD for (int k = kDigit; k < 2 * kDigit; ++k) {
    sum->word[k] = split.even[k];
  }
  sum->top = split.even[2 * kDigit];
}

#endif
