// The engine of `tuned` signing on the chip: a page of products in RAM for each scalar, so that a byte of key
// costs 6 cycles. Secrets choose addresses and never branches; the chip has no cache to give addresses away.
#pragma once

#include "plugins/rainbow/kernels/log_table.h"

// In table_engine.S.
extern "C" {
extern uint8_t product_tables[][256];
void fill_products(uint8_t* table, const uint8_t* steps);
void load_strip(uint8_t* strip, uint32_t address);
void accumulate_from_flash(uint8_t* sum, uint32_t strips, uint8_t count);
void accumulate_from_ram(uint8_t* sum, const uint8_t* strips, uint8_t count);
void eliminate_below(uint8_t* corner, const uint8_t* const* pivot_row, const uint16_t* logs, uint8_t rows);
}

namespace mulbench {
namespace rainbow {
namespace kernels {

// Zero's logarithm is so large that any sum with it finds a zero, so no product needs a test.
constexpr uint16_t kLogOfZero = 510;

struct WideLogarithms {
  uint16_t log[256];  // 0 to 254
  uint8_t antilog[2 * kLogOfZero + 1];
};

static constexpr WideLogarithms make_wide_logarithms() {
  const Logarithms narrow = make_logarithms();
  WideLogarithms tables{};
  for (int a = 0; a < 256; ++a) {
    tables.log[a] = a == 0 ? kLogOfZero : narrow.log[a] % 255;
  }
  for (uint16_t sum = 0; sum < sizeof tables.antilog; ++sum) {
    tables.antilog[sum] = sum < kLogOfZero ? narrow.antilog[sum] : 0;
  }
  return tables;
}

constexpr WideLogarithms kWide RAINBOW_TABLE = make_wide_logarithms();

template <class Shape>
class TableEngine {
 public:
  static constexpr uint8_t kOverrun = 0;
  static constexpr uint8_t kRow = Shape::kOil + 1;

  static void prepare(const uint8_t* scalars, uint8_t count) {
    for (uint8_t index = 0; index < count; ++index) {
      const uint8_t* multiples = multiples_of(scalars[index]);
      const uint8_t steps[] = {times<1>(multiples),   times<3>(multiples),  times<7>(multiples),
                               times<15>(multiples),  times<31>(multiples), times<63>(multiples),
                               times<127>(multiples), times<255>(multiples)};
      fill_products(product_tables[index], steps);
    }
  }

  static void load(uint8_t* strip, Address address) { load_strip(strip, address); }

  static void accumulate(uint8_t* sum, Address strips, uint8_t count) {
    accumulate_from_flash(sum, strips, count);
  }

  static void accumulate(uint8_t* sum, const uint8_t* strips, uint8_t count) {
    accumulate_from_ram(sum, strips, count);
  }

  static bool solve(uint8_t (*rows)[kRow], uint8_t* oil) {
    uint8_t singular = 0;
    for (uint8_t k = 0; k < kOil; ++k) {
      uint8_t* corner = rows[k] + k;
      const uint8_t size = kOil - k;
      uint8_t* pivot = corner + kRow * pivot_among(corner, size);
      singular |= mask_if_zero(*pivot);
      // Zero has no inverse, and masking keeps its stand-in inside the table.
      const uint8_t* by_inverse = kWide.antilog + static_cast<uint8_t>(~log(*pivot));
      // Swaps the two rows, and divides the one that comes up by its pivot.
      const uint8_t* multiples[kOil];
      *pivot = *corner;
      for (uint8_t j = 0; j < size; ++j) {
        const uint8_t unit = look_up(by_inverse + log(*++pivot));
        asm("" : "+r"(pivot));  // or the compiler ends the loop by comparing this secret address
        *pivot = *++corner;
        *corner = unit;
        multiples[j] = multiples_of(unit);
      }
      if (size > 1) {
        eliminate_below(rows[k] + k, multiples, kWide.log, size - 1);
      }
    }
    for (uint8_t k = kOil; k-- != 0;) {
      oil[k] = rows[k][kOil];
      const uint8_t* multiples = multiples_of(oil[k]);
      for (uint8_t* row = rows[0]; row != rows[k]; row += kRow) {
        row[kOil] ^= look_up(multiples + log(row[k]));
      }
    }
    return singular == 0;
  }

 private:
  static constexpr uint8_t kOil = Shape::kOil;

  static uint16_t log(uint8_t a) { return pgm_read_word(kWide.log + a); }

  // Where a logarithm, added, finds its product with `a`.
  static const uint8_t* multiples_of(uint8_t a) { return kWide.antilog + log(a); }

  template <uint8_t Factor>
  static uint8_t times(const uint8_t* multiples) {
    constexpr uint16_t kLog = kWide.log[Factor];
    return look_up(multiples + kLog);
  }

  // In assembly, where no compiler can make a branch of it.
  static uint8_t mask_if_zero(uint8_t a) {
    asm("subi %0, 1\n\tsbc %0, %0" : "+d"(a));
    return a;
  }

  // The last of the rows whose entry is not zero, or 0.
  static uint8_t pivot_among(const uint8_t* entry, uint8_t count) {
    uint8_t found = 0;
    for (uint8_t row = 0; row < count; ++row, entry += kRow) {
      found = row ^ ((row ^ found) & mask_if_zero(*entry));
    }
    return found;
  }
};

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
