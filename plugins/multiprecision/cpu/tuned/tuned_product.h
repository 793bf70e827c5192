// Chooses among the base cases, Karatsuba, Toom and the transform, by the size and the code path.
#pragma once

#include <optional>

#include "plugins/multiprecision/cpu/tuned/kernels.h"
#include "plugins/multiprecision/cpu/tuned/transform_plan.h"

namespace mulbench::multiprecision {

// The sizes in words from which each method takes over.
struct Thresholds {
  size_t karatsuba;
  size_t toom;
  // A transform's time doubles just past each power of two. So it takes the sizes from each of these up to
  // the next power, and all sizes from the last.
  std::array<size_t, 3> transform;

  [[nodiscard]] bool transforms(size_t n) const;
};

Thresholds thresholds_for(cpu::CodePath path, bool square);

class TunedProduct {
 public:
  // Only a transform can be shared by several threads.
  TunedProduct(cpu::CodePath path, size_t n, bool square, const Thresholds& thresholds, size_t threads = 1);

  // Null unless the product is one call of it.
  [[nodiscard]] BaseCase base_case() const {
    return transform_ == nullptr && n_ < base_cases_.size() ? base_cases_[n_] : nullptr;
  }
  [[nodiscard]] const char* method() const;
  void multiply(Word* r, const Word* a, const Word* b, Word* scratch, const cpu::Crew& crew) const;

 private:
  template <typename Words>
  void recurse(Word* r, const Word* a, const Word* b, size_t n, Word* scratch) const;

  [[maybe_unused]] cpu::CodePath path_;  // other processors than x86 have one
  size_t n_;
  size_t toom_from_;
  std::vector<BaseCase> base_cases_;  // by size, up to Karatsuba's threshold
  Transform transform_ = nullptr;
  std::optional<TransformMemory> memory_;
};

}  // namespace mulbench::multiprecision
