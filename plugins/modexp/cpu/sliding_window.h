// Exponentiation from left to right with a table of odd powers. Its time depends on the exponent.
#pragma once

#include <algorithm>
#include <bit>

#include "plugins/modexp/power.h"

namespace mulbench::modexp {

inline constexpr size_t kWidestWindow = 6;
inline constexpr size_t kLargestTable = size_t{1} << (kWidestWindow - 1);

// The width that needs the fewest products: 2^(w-1) for the table, and then one in every w+1 bits. A sparse
// exponent such as 65537 needs no table.
inline size_t window_width(const uint8_t* exponent, size_t bits) {
  size_t best = 1;
  size_t fewest = 0;
  for (size_t byte = 0; 8 * byte < bits; ++byte) {
    fewest += std::popcount(exponent[byte]);
  }
  for (size_t width = 2; width <= kWidestWindow; ++width) {
    if (const size_t products = (size_t{1} << (width - 1)) + bits / (width + 1) + 1; products < fewest) {
      best = width;
      fewest = products;
    }
  }
  return best;
}

// X = X^E, for an exponent whose top bit is one. `table` has room for kLargestTable elements. The Field has
// multiply(out, a, b) and square(out, a), in which `out` may be an operand, and the size() of an element.
template <typename Field>
void raise(const Field& field, uint64_t* x, uint64_t* table, const uint8_t* exponent, size_t bits) {
  const size_t size = field.size();
  const size_t width = window_width(exponent, bits);
  std::copy_n(x, size, table);
  if (width > 1) {
    field.square(x, x);
    for (size_t index = 1; index < size_t{1} << (width - 1); ++index) {
      field.multiply(table + index * size, table + (index - 1) * size, x);
    }
  }

  size_t left = bits;
  // Takes the longest window that ends in a one, and returns its power.
  const auto take_window = [&] {
    const size_t low = left - std::min(width, left);
    const unsigned pair = exponent[low / 8] | exponent[(left - 1) / 8] << 8U;
    const unsigned window = pair >> low % 8 & ((1U << (left - low)) - 1);
    const int zeros = std::countr_zero(window);
    left = low + zeros;
    return table + (window >> (zeros + 1)) * size;
  };
  std::copy_n(take_window(), size, x);
  while (left > 0) {
    const size_t before = left;
    while (left > 0 && (exponent[(left - 1) / 8] >> (left - 1) % 8 & 1U) == 0) {
      --left;
    }
    const uint64_t* factor = left > 0 ? take_window() : nullptr;
    for (size_t bit = left; bit < before; ++bit) {
      field.square(x, x);
    }
    if (factor != nullptr) {
      field.multiply(x, x, factor);
    }
  }
}

}  // namespace mulbench::modexp
