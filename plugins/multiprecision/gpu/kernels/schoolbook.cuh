// Row by row.

// With `halved`, only the share of a square that digits.cuh describes. Returns the word above the product.
INLINED u32 by_rows(u32* product, const u32* a, const u32* b, int count, bool halved) {
  EACH_WORD for (int k = 0; k < 2 * count; ++k) {
    product[k] = 0;
  }
  EACH_WORD for (int row = 0; row < count; ++row) {
    const int length = halved ? row : count;
    product[row + length] = add_row(product + row, a, b[row], length);
  }
  return halved ? double_and_add_diagonal(product, a, b, count) : 0;
}

#ifdef STRATEGY_SCHOOLBOOK
INLINED void step(Team team, Sum* sum, const u32 a[kDigit], const u32 b[kDigit], const Modulus* modulus) {
  u32 product[2 * kDigit];
  const u32 above = by_rows(product, a, b, kDigit, kSquares);
  add_product_to(sum, product, above);
}
#endif
