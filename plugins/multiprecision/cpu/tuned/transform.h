// A product from three convolutions. The first levels split each into parts, which are the rows of a matrix.
// The threads share its columns for those levels, and its rows for all the others.
#pragma once

#include "engine/cpu/team.h"
#include "plugins/multiprecision/cpu/tuned/convolution.h"
#include "plugins/multiprecision/cpu/tuned/transform_plan.h"

namespace mulbench::multiprecision {

template <typename Lanes>
class TransformProduct {
 public:
  static void multiply(Word* r, const Word* a, const Word* b, const TransformPlan& plan,
                       const cpu::Crew& crew) {
    const size_t width = plan.length / plan.parts;
    const Field fields[3] = {
        {kPrimes[0], plan.twiddles[0]}, {kPrimes[1], plan.twiddles[1]}, {kPrimes[2], plan.twiddles[2]}};
    const cpu::Share columns = crew.share(width, 8);
    take_in(a, plan.x, fields, plan, columns);
    if (a != b) {
      take_in(b, plan.y, fields, plan, columns);
    }
    crew.meet();
    for (auto [row, end] = crew.share(3 * plan.parts); row < end; ++row) {
      const size_t prime = row / plan.parts;
      const size_t part = row % plan.parts;
      fields[prime].multiply(plan.x[prime] + part * width, (a == b ? plan.x : plan.y)[prime] + part * width,
                             width, part);
    }
    crew.meet();
    find_digits(fields, plan, columns);
    crew.meet();
    add_up(r, plan, crew);
  }

 private:
  using Field = Convolution<Lanes>;
  using Vector = typename Lanes::Vector;
  using Bits = typename Lanes::Bits;
  __extension__ using Signed = __int128;
  static constexpr size_t kLanes = Field::kLanes;
  static constexpr Word kPrimes[3] = {kTransformPrimes[0], kTransformPrimes[1], kTransformPrimes[2]};

  // Of numbers below 2^52.
  [[gnu::always_inline]] static Vector as_doubles(Bits numbers) {
    return reinterpret_cast<Vector>(numbers | reinterpret_cast<Bits>(Field::all(0x1p52))) - 0x1p52;
  }

  // The top half of the coefficients is zero, so the first level only copies.
  static void take_in(const Word* a, double* const* to, const Field* fields, const TransformPlan& plan,
                      cpu::Share columns) {
    const size_t width = plan.length / plan.parts;
    const size_t half = plan.length / 2;
    const size_t n = plan.words;
    for (size_t prime = 0; prime < 3; ++prime) {
      const Field field = fields[prime];
      double* const x = to[prime];
      for (size_t row = 0; row < half; row += width) {
        for (size_t at = row + columns.begin; at < row + columns.end; at += kLanes) {
          Bits words{};
          if (at + kLanes <= n) [[likely]] {
            std::memcpy(&words, a + at, sizeof words);
          } else if (at < n) {
            Word last[kLanes] = {};
            std::memcpy(last, a + at, (n - at) * sizeof(Word));
            std::memcpy(&words, last, sizeof words);
          }
          const Vector value =
              field.reduced(as_doubles(words >> 32U) * 0x1p32) + as_doubles(words & 0xffff'ffffU);
          Field::store(x + at, value);
          Field::store(x + at + half, value);
        }
      }
      for (size_t blocks = 2; blocks < plan.parts; blocks *= 2) {
        each_run(plan, blocks, [&](size_t start, size_t apart, size_t block) {
          field.split(x + start + columns.begin, apart, columns.end - columns.begin, block);
        });
      }
    }
  }

  // Visits the upper row of each pair of rows, at the level that has so many blocks.
  template <typename Visit>
  static void each_run(const TransformPlan& plan, size_t blocks, const Visit& visit) {
    const size_t apart = plan.length / blocks / 2;
    for (size_t block = 0; block < blocks; ++block) {
      for (size_t row = 0; row < apart; row += plan.length / plan.parts) {
        visit(2 * apart * block + row, apart, block);
      }
    }
  }

  // Leaves each coefficient as v0 + p0 v1 + p0 p1 v2, with kRounder added to each v.
  static void find_digits(const Field* fields, const TransformPlan& plan, cpu::Share columns) {
    for (size_t prime = 0; prime < 3; ++prime) {
      for (size_t blocks = plan.parts / 2; blocks > 1; blocks /= 2) {
        each_run(plan, blocks, [&](size_t start, size_t apart, size_t block) {
          fields[prime].join(plan.x[prime] + start + columns.begin, apart, columns.end - columns.begin,
                             block);
        });
      }
    }
    const TransformPlan kept = plan;  // a copy, which no store can change
    const Field field[3] = {fields[0], fields[1], fields[2]};
    each_run(plan, 1, [&](size_t start, size_t half, size_t /*block*/) {
      for (size_t at = start + columns.begin; at < start + columns.end; at += kLanes) {
        Vector v[2][3];
#pragma GCC unroll 3
        for (size_t prime = 0; prime < 3; ++prime) {
          const Vector low = Field::load(kept.x[prime] + at);
          const Vector high = Field::load(kept.x[prime] + at + half);
#pragma GCC unroll 2
          for (size_t side = 0; side < 2; ++side) {
            Vector digit = field[prime].times(side == 0 ? low + high : low - high,
                                              Field::all(kept.garner[prime][prime]));
#pragma GCC unroll 2
            for (size_t earlier = 0; earlier < prime; ++earlier) {
              digit -= field[prime].times(v[side][earlier], Field::all(kept.garner[prime][earlier]));
            }
            if (prime ==
                2) {  // The other two may be any remainders, which leaves this one between -2 and 2^48 + 2.
              digit = field[prime].reduced(digit);
              digit = digit < -2 ? digit + static_cast<double>(kPrimes[2]) : digit;
            }
            v[side][prime] = digit;
            Field::store(kept.x[prime] + at + side * half, digit + Field::kRounder);
          }
        }
      }
    });
  }

  // The way back has left coefficient i at N - i.
  static void add_up(Word* r, const TransformPlan& plan, const cpu::Crew& crew) {
    constexpr Wide kTwoPrimes = Wide{kPrimes[0]} * kPrimes[1];
    // In two signed words, so that each product is one signed multiplication.
    constexpr auto kLow = static_cast<int64_t>(kTwoPrimes);
    constexpr auto kHigh = static_cast<int64_t>((kTwoPrimes - kLow) >> kWordBits);
    const double* const x[3] = {plan.x[0], plan.x[1], plan.x[2]};
    const size_t last = plan.length - 1;
    const size_t total = 2 * plan.words;
    Signed carry = 0;
    for (auto [i, end] = crew.share(total); i < end; ++i) {
      const auto digit = [&, at = (0 - i) & last](size_t prime) {
        return __builtin_bit_cast(int64_t, x[prime][at]) - __builtin_bit_cast(int64_t, Field::kRounder);
      };
      const Signed sum =
          carry + (digit(0) + Signed{digit(1)} * static_cast<int64_t>(kPrimes[0]) + Signed{digit(2)} * kLow);
      const Signed above = Signed{digit(2)} * kHigh;
      r[i] = static_cast<Word>(sum);
      carry = (sum >> kWordBits) + above;
    }
    plan.carries[crew.member()] = carry;
    crew.meet();
    if (crew.member() == 0 && crew.size() > 1) {
      add_carries_between_shares(r, plan, crew.size());
    }
    crew.meet();
  }
};

}  // namespace mulbench::multiprecision
