// Exponentiation from left to right in windows of one width. The same products and the same reads of the
// table happen for every exponent of a given length.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace mulbench::modexp {

// The width that costs least, where a product takes as long as reading this many entries of the table.
inline size_t fixed_window_width(size_t bits, size_t entries_per_product) {
  const auto cost = [&](size_t width) {
    const size_t entries = size_t{1} << width;
    return (entries - 2) * entries_per_product + (bits - 1) / width * (entries_per_product + entries);
  };
  return std::ranges::min({size_t{1}, size_t{2}, size_t{3}, size_t{4}, size_t{5}, size_t{6}}, {}, cost);
}

// The exponent has a spare byte past its last window.
inline uint64_t window_at(std::span<const uint8_t> exponent, size_t low, size_t width) {
  return (exponent[low / 8] | exponent[low / 8 + 1] << 8U) >> low % 8 & ((1U << width) - 1);
}

// X = A^E, for `bits` of 1 or more. The table has 2^width entries, of which the first two are 1 and A.
// `factor` is scratch. The Field is that of sliding_window.h. `select(out, window)` gives the entry for a
// window, counted from the lowest.
template <typename Field, typename Select>
void raise_in_fixed_windows(const Field& field, uint64_t* x, uint64_t* factor, uint64_t* table, size_t bits,
                            size_t width, Select select) {
  const size_t size = field.size();
  for (size_t index = 2; index < size_t{1} << width; index += 2) {
    field.square(table + index * size, table + index / 2 * size);
    field.multiply(table + (index + 1) * size, table + index * size, table + size);
  }
  size_t window = (bits - 1) / width;
  select(x, window);
  while (window-- > 0) {
    field.square(x, x);
    select(factor, window);  // while that square's carries settle
    for (size_t bit = 1; bit < width; ++bit) {
      field.square(x, x);
    }
    field.multiply(x, x, factor);
  }
}

}  // namespace mulbench::modexp
