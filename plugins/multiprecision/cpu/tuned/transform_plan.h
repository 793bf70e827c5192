// The tables and the working memory of the vectorised transform, for one size.
#pragma once

#include <array>
#include <vector>

#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

// Each is 1 modulo 2^17, and a little above 2^48. A double then holds a sum of 16 remainders with a bit to
// spare.
inline constexpr std::array<Word, 3> kTransformPrimes{0x1'0000'001a'0001, 0x1'0000'001e'0001,
                                                      0x1'0000'0032'0001};
inline constexpr size_t kMostTransformWords = size_t{1} << 16U;

// A coefficient of the product is below n 2^128, and the three remainders must determine it. The margin lets
// the last digit of Garner's form be a little below zero.
static_assert(std::ranges::min(kTransformPrimes) > (Word{1} << 48U) + 4 &&
              kMostTransformWords <= size_t{1} << (3 * 48 - 128));

// Plain data, since code for several instruction sets reads it.
struct TransformPlan {
  size_t words;   // of an operand
  size_t length;  // N, a power of two
  size_t parts;   // into which the first levels split a transform, for the threads to share
  // By prime. Remainders are from -p/2 to p/2.
  const double* twiddles[3];
  double* x[3];
  double* y[3];
  double garner[3][3];  // digit i is remainder i times [i][i], less each earlier digit j times [i][j]
  Wide* carries;        // one for each thread
};

void add_carries_between_shares(Word* r, const TransformPlan& plan, size_t threads);

class TransformMemory {
 public:
  // Throws std::length_error past kMostTransformWords.
  TransformMemory(size_t words, size_t threads);
  TransformMemory(const TransformMemory&) = delete;
  TransformMemory& operator=(const TransformMemory&) = delete;

  [[nodiscard]] const TransformPlan& plan() const { return plan_; }
  static size_t length_for(size_t words);

 private:
  std::vector<double> doubles_;
  std::vector<Wide> carries_;
  TransformPlan plan_{};
};

}  // namespace mulbench::multiprecision
