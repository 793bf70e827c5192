#include "plugins/rainbow/oracle/field.h"

#include <algorithm>
#include <array>

namespace mulbench::rainbow {
namespace {

// With t^2 = t + c: (a0 + a1 t)(b0 + b1 t) = a0 b0 + c a1 b1 + (a0 b1 + a1 b0 + a1 b1) t.
unsigned product_by_definition(unsigned a, unsigned b, unsigned bits) {
  if (bits == 1 || a == 0 || b == 0) {
    return a & b;
  }
  const unsigned half = bits / 2;
  const unsigned low = (1U << half) - 1;
  const unsigned c = 1U << (half - 1);  // 1, x and xy
  const auto times = [half](unsigned u, unsigned v) { return product_by_definition(u, v, half); };
  const unsigned top = times(a >> half, b >> half);
  return (times(a & low, b & low) ^ times(c, top)) |
         (times(a & low, b >> half) ^ times(a >> half, b & low) ^ top) << half;
}

const std::array<uint8_t, 256>& multiples_of(uint8_t scalar) {
  static const auto kProducts = [] {
    std::array<std::array<uint8_t, 256>, 256> products{};
    for (unsigned a = 0; a < 256; ++a) {
      for (unsigned b = 0; b <= a; ++b) {
        products[a][b] = products[b][a] = product_by_definition(a, b, 8);
      }
    }
    return products;
  }();
  return kProducts[scalar];
}

uint8_t reciprocal(uint8_t nonzero) {
  const auto& multiples = multiples_of(nonzero);
  return std::ranges::find(multiples, 1) - multiples.begin();
}

}  // namespace

uint8_t product(uint8_t a, uint8_t b) {
  return multiples_of(a)[b];
}

void add_multiple(std::span<uint8_t> sum, ByteView vector, uint8_t scalar) {
  const auto& multiples = multiples_of(scalar);
  for (size_t index = 0; index < vector.size(); ++index) {
    sum[index] ^= multiples[vector[index]];
  }
}

bool reduce_rows(std::vector<Bytes>& rows) {
  for (size_t column = 0; column < rows.size(); ++column) {
    const auto pivot = std::find_if(rows.begin() + column, rows.end(),
                                    [column](const Bytes& row) { return row[column] != 0; });
    if (pivot == rows.end()) {
      return false;
    }
    std::swap(*pivot, rows[column]);
    Bytes unit(rows[column].size());
    add_multiple(unit, rows[column], reciprocal(rows[column][column]));
    for (Bytes& row : rows) {
      add_multiple(row, unit, row[column]);
    }
    rows[column] = unit;
  }
  return true;
}

}  // namespace mulbench::rainbow
