#include "plugins/multiprecision/cpu/tuned/tuned_product.h"

#include <bit>

#include "plugins/multiprecision/cpu/comba.h"
#include "plugins/multiprecision/cpu/karatsuba.h"
#include "plugins/multiprecision/cpu/toom3.h"

namespace mulbench::multiprecision {
namespace {

using cpu::CodePath;

void portable_base_case(Word* r, const Word* a, const Word* b, size_t n) {
  comba(PlainWords{}, r, a, b, n);
}

#ifdef MULBENCH_X86_KERNELS
constexpr size_t kBlockWords = 8;

struct CarryChains {
  static Word add(Word* r, const Word* x, const Word* y, size_t n) { return mulbench_add_words(r, x, y, n); }
  static Word subtract(Word* r, const Word* x, const Word* y, size_t n) {
    return mulbench_subtract_words(r, x, y, n);
  }
};

// Blocks of nearly equal widths, since a narrow one wastes its rows' loads and stores.
template <bool kSquare>
void mulx_blocks(Word* r, const Word* a, const Word* b, size_t n) {
  r[0] = 0;
  for (size_t at = 0; at < n;) {
    const size_t left = n - at;
    const size_t width = left <= kBlockWords ? left : left < 2 * kBlockWords ? (left + 1) / 2 : kBlockWords;
    const MulxBlock& block = mulbench_mulx_blocks[width - 1];
    (kSquare ? block.triangles : block.strips)[at == 0 ? 0 : 1](r + (kSquare ? 2 * at : at), a + at, b,
                                                                b + n);
    at += width;
  }
  if constexpr (kSquare) {
    mulbench_mulx_diagonal(r, a, n);
  }
}

// The two carries are 0 or 1 as often as not, and seldom go further than one word.
void mulx_sixteen(Word* r, const Word* a, const Word* b, size_t /*n*/) {
  const PendingCarries carries = mulbench_mulx_karatsuba(r, a, b);
  if (__builtin_add_overflow(r[16], carries.at_16, &r[16])) [[unlikely]] {
    add_word(r + 17, 15, 1);
  }
  if (__builtin_add_overflow(r[24], carries.at_24, &r[24])) [[unlikely]] {
    carries.at_24 < 0 ? subtract_word(r + 25, 7, 1) : add_word(r + 25, 7, 1);
  }
}
#endif

BaseCase base_case_for([[maybe_unused]] CodePath path, [[maybe_unused]] size_t n,
                       [[maybe_unused]] bool square) {
#ifdef MULBENCH_X86_KERNELS
  if (path == CodePath::Ifma && n >= kLeastIfmaWords + (square ? 1 : 0)) {
    return ifma_base_case(n, square);
  }
  if (path != CodePath::Portable && n == 2 * kBlockWords && !square) {
    return mulx_sixteen;
  }
  if (path != CodePath::Portable && n > kBlockWords) {
    return square ? mulx_blocks<true> : mulx_blocks<false>;
  }
  if (path != CodePath::Portable && n > 0) {
    return square ? mulbench_mulx_blocks[n - 1].square : mulbench_mulx_blocks[n - 1].product;
  }
#endif
  return portable_base_case;
}

}  // namespace

bool Thresholds::transforms(size_t n) const {
  return n >= transform.back() ||
         std::ranges::any_of(transform, [n](size_t from) { return n >= from && n <= std::bit_ceil(from); });
}

// Measured on a Zen 5.
Thresholds thresholds_for(CodePath path, bool square) {
  switch (path) {
    case CodePath::Ifma:
      return {kMostIfmaWords + 1, 513, {760, 760, 1150}};
    case CodePath::Mulx:
      return {square ? 44U : 25U, 270, {square ? 240U : 220U, 350, 570}};
    default:
      return {square ? 64U : 24U, 300, {24'000, 24'000, 24'000}};
  }
}

TunedProduct::TunedProduct(CodePath path, size_t n, bool square, const Thresholds& thresholds, size_t threads)
    : path_(path), n_(n), toom_from_(thresholds.toom) {
  if (threads > 1 || thresholds.transforms(n)) {
    memory_.emplace(n, threads);
    transform_ = portable_transform;
#ifdef MULBENCH_X86_KERNELS
    transform_ =
        std::array{portable_transform, avx2_transform, avx512_transform}.at(static_cast<size_t>(path));
#endif
  }
  for (size_t size = 0; size < thresholds.karatsuba; ++size) {
    base_cases_.push_back(base_case_for(path, size, square));
  }
}

const char* TunedProduct::method() const {
  if (transform_ != nullptr) {
    return "transform";
  }
  return base_case() != nullptr ? "base case" : n_ < toom_from_ ? "Karatsuba" : "Toom-3";
}

template <typename Words>
void TunedProduct::recurse(Word* r, const Word* a, const Word* b, size_t n, Word* scratch) const {
  const auto smaller = [this](Word* to, const Word* x, const Word* y, size_t size, Word* rest) {
    size < base_cases_.size() ? base_cases_[size](to, x, y, size) : recurse<Words>(to, x, y, size, rest);
  };
  n < toom_from_ ? karatsuba(Words{}, r, a, b, n, scratch, smaller)
                 : toom3(Words{}, r, a, b, n, scratch, smaller);
}

void TunedProduct::multiply(Word* r, const Word* a, const Word* b, Word* scratch,
                            const cpu::Crew& crew) const {
  if (memory_) {
    transform_(r, a, b, memory_->plan(), crew);
  } else if (n_ < base_cases_.size()) {
    base_cases_[n_](r, a, b, n_);
#ifdef MULBENCH_X86_KERNELS
  } else if (path_ != CodePath::Portable) {
    recurse<CarryChains>(r, a, b, n_, scratch);
#endif
  } else {
    recurse<PlainWords>(r, a, b, n_, scratch);
  }
}

}  // namespace mulbench::multiprecision
