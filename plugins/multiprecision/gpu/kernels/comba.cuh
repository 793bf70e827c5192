// Column by column. A square adds each product of two different words twice.

INLINED void step(Team team, Sum* sum, const u32 a[kDigit], const u32 b[kDigit], const Modulus* modulus) {
  Column column = {0, 0};
  EACH_WORD for (int k = 0; k < 2 * kDigit; ++k) {
    add_incoming(&column, sum, k);
    EACH_WORD for (int u = 0; u < kDigit; ++u) {
      const int v = k - u;
      if (v >= (kSquares ? u : 0) && v < kDigit) {
        const u64 product = (u64)a[u] * b[v];
        add_to_column(&column, product);
        if (kSquares && u < v) {
          add_to_column(&column, product);
        }
      }
    }
    sum->word[k] = next_column(&column);
  }
  sum->top = (u32)column.low;
}
