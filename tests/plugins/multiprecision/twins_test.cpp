// The AVX-512 code through its portable twin, so that it is tested on every machine, with its bounds checked.
#include <gtest/gtest.h>

#include "engine/plugin/product.h"
#include "plugins/multiprecision/cpu/tuned/digit_product.h"
#include "plugins/multiprecision/cpu/tuned/transform.h"

namespace mulbench::multiprecision {
namespace {

void expect_right(size_t n, bool square, int inputs,
                  const std::function<void(Word*, const Word*, const Word*)>& multiply) {
  plugin::Product oracle(
      {square ? plugin::Operation::Square : plugin::Operation::Multiply, static_cast<int>(8 * n)});
  plugin::Random random(n);
  for (int done = 0; done < inputs; ++done) {
    plugin::Operands operands = oracle.draw(random);
    if (done == 0) {
      std::ranges::fill(operands.a, 0xff);
      std::ranges::fill(operands.b, 0xff);
    }
    std::vector<Word> a(n);
    std::vector<Word> b(n);
    std::vector<Word> r(2 * n + 1, 7);
    std::ranges::copy(operands.a, reinterpret_cast<uint8_t*>(a.data()));
    std::ranges::copy(operands.b, reinterpret_cast<uint8_t*>(b.data()));
    multiply(r.data(), a.data(), square ? a.data() : b.data());
    const auto* bytes = reinterpret_cast<const uint8_t*>(r.data());
    ASSERT_TRUE(oracle.accepts(operands, {bytes, bytes + 16 * n})) << n << " words, input " << done;
    ASSERT_EQ(r.back(), 7U);
  }
}

TEST(PortableTwin, MultipliesOn52BitDigits) {
  for (size_t n = kLeastIfmaWords; n <= kMostIfmaWords; ++n) {
    for (const bool square : {false, true}) {
      expect_right(n, square, 60, [&](Word* r, const Word* a, const Word* b) {
        digit_product_for<cpu::PortableDigits>(n, square)(r, a, b, n);
      });
    }
  }
}

TEST(PortableTwin, TransformsInEightLanes) {
  for (const size_t n : {1, 64, 65, 255, 512, 1500, 4096, 5000, 65536}) {
    const TransformMemory memory(n, 1);
    for (const bool square : {false, true}) {
      expect_right(n, square, n > 5000 ? 1 : 6, [&](Word* r, const Word* a, const Word* b) {
        TransformProduct<PortableDoubles<Doubles8, Words8>>::multiply(r, a, b, memory.plan(), {});
      });
    }
  }
}

}  // namespace
}  // namespace mulbench::multiprecision
