// What each method does in each step, in plain words.
#pragma once

#include "plugins/modexp/lesson/watched_run.h"

namespace mulbench::modexp {

// The digit that a row multiplies by.
struct Multiplier {
  char name;
  int digit;
  uint8_t value;
};

// For a Step::Multiply that is row number `row` of its integer in this product.
Multiplier multiplier_of(const WatchedRun& run, const WatchedProduct& product, char name, int row);

std::string opening_caption(const WatchedRun& run);
std::string start_caption(const WatchedProduct& product, bool bit_is_one);
std::string multiply_caption(const WatchedRun& run, const WatchedProduct& product, const WatchedStep& step,
                             const Multiplier& multiplier);
std::string reduce_caption(const WatchedRun& run, const WatchedProduct& product, const WatchedStep& step,
                           const Bytes& before);
std::string correct_caption(const WatchedRun& run, const WatchedStep& step, bool changed, bool is_last);

}  // namespace mulbench::modexp
