// The routines of `tuned` that are compiled for particular instructions.
#pragma once

#include <array>

#include "engine/cpu/code_path.h"
#include "engine/cpu/team.h"
#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

// For a square, b is a.
using BaseCase = void (*)(Word* r, const Word* a, const Word* b, size_t n);

struct TransformPlan;
using Transform = void (*)(Word* r, const Word* a, const Word* b, const TransformPlan& plan,
                           const cpu::Crew& crew);

void portable_transform(Word* r, const Word* a, const Word* b, const TransformPlan& plan,
                        const cpu::Crew& crew);

#ifdef MULBENCH_X86_KERNELS
void avx2_transform(Word* r, const Word* a, const Word* b, const TransformPlan& plan, const cpu::Crew& crew);
void avx512_transform(Word* r, const Word* a, const Word* b, const TransformPlan& plan,
                      const cpu::Crew& crew);
// n is from kLeastIfmaWords to kMostIfmaWords.
BaseCase ifma_base_case(size_t n, bool square);

// mulx_products.S has these for each width of a block, from 1 to 8 words.
struct MulxBlock {
  using Strip = void (*)(Word* r, const Word* block, const Word* words, const Word* end);

  BaseCase product;
  BaseCase square;
  std::array<Strip, 2> strips;     // the first writes r, and the second adds to all but its top
  std::array<Strip, 2> triangles;  // the same for a square's products of different words
};

struct PendingCarries {
  Word at_16;
  int64_t at_24;
};

extern "C" {
PendingCarries mulbench_mulx_karatsuba(Word* r, const Word* a, const Word* b);
extern const MulxBlock mulbench_mulx_blocks[8];
// Doubles r, and adds the square of each word of a.
void mulbench_mulx_diagonal(Word* r, const Word* a, size_t n);
Word mulbench_add_words(Word* r, const Word* x, const Word* y, size_t n);
Word mulbench_subtract_words(Word* r, const Word* x, const Word* y, size_t n);
}
#endif

inline constexpr size_t kLeastIfmaWords = 8;
inline constexpr size_t kMostIfmaWords = 64;

}  // namespace mulbench::multiprecision
