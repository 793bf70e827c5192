// Finely integrated product scanning: column by column, with the products of a b and of m times the modulus.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/avr/kernels/montgomery/steps.h"

namespace mulbench::avr::kernels {

// A column has at most 256 products and a carry, which stay below 2^24.
Program fips(int bytes, const Chip& chip) {
  return MontgomerySteps::fitted(bytes, chip, [n = bytes](MontgomerySteps& steps) {
    using enum Pointer;
    using Steps = MontgomerySteps;
    constexpr Pair kFactors{20};
    std::array<Reg, 3> column{{{22}, {23}, {24}}};
    Assembler& code = steps.code;
    const auto add_product = [&](Assembler& step) {
      step.ld(kFactors.low(), X, Step::PostIncrement);
      step.ld(kFactors.high(), Z, Step::PreDecrement);
      Steps::multiply(step, kFactors.low(), kFactors.high());
      step.add(column[0], kProduct.low());
      step.adc(column[1], kProduct.high());
      step.adc(column[2], Steps::kZero);
    };
    // Adds first[j] second[k - j], for j from `from` up to, but not including, `to`.
    const auto add_products = [&](Pair first, Pair second, int k, int from, int to) {
      steps.point(X, first, from);
      steps.point(Z, second, k - from + 1);
      steps.repeat(to - from, add_product);
    };
    steps.open_frame(n);  // for the multiples m, whose places the result then takes
    steps.keep_pointers();
    steps.point(Y, Steps::kSum);
    code.clr(column[0]);
    code.clr(column[1]);
    for (int k = 0; k < 2 * n; ++k) {
      code.heading(fmt::format("Column {}", k));
      code.clr(column[2]);
      const int from = std::max(k - n + 1, 0);
      add_products(Steps::kA, Steps::kB, k, from, std::min(k + 1, n));
      add_products(Steps::kSum, Steps::kModulus, k, from, std::min(k, n));
      if (k < n) {
        Steps::multiply(code, column[0], Steps::kInverse);
        code.st(X, Step::None, kProduct.low());
        add_product(code);
      } else {
        code.st(Y, Step::PostIncrement, column[0]);
      }
      std::ranges::rotate(column, column.begin() + 1);
    }
    steps.point(X, Steps::kSum);
    steps.point(Y, Steps::kResult);
    steps.point(Z, Steps::kModulus);
    steps.subtract_once(column[0]);
    steps.close_frame();
  });
}

}  // namespace mulbench::avr::kernels
