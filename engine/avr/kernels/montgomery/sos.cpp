// Separated operand scanning: the whole product, and then a row of the modulus for each of its low bytes.
#include <fmt/core.h>

#include "engine/avr/kernels/montgomery/steps.h"

namespace mulbench::avr::kernels {

Program sos(int bytes, const Chip& chip) {
  return MontgomerySteps::fitted(bytes, chip, [n = bytes](MontgomerySteps& steps) {
    using enum Pointer;
    using Steps = MontgomerySteps;
    constexpr Reg kFactor{22};
    constexpr Reg kCarry{23};
    constexpr Reg kTop{24};
    Assembler& code = steps.code;
    const auto add_row_at = [&](int i, Pair integer) {
      steps.point(X, Steps::kSum, i);
      steps.point(Y, pair_of(X));
      steps.point(Z, integer);
      steps.add_row(kFactor, kCarry);
    };
    steps.open_frame(2 * n);
    steps.keep_pointers();
    steps.clear_sum();
    for (int i = 0; i < n; ++i) {
      code.heading(fmt::format("Add a[{}] times b", i));
      steps.point(Z, Steps::kA, i);
      code.ld(kFactor, Z, Step::None);
      add_row_at(i, Steps::kB);
      code.st(Y, Step::None, kCarry);
    }
    code.clr(kTop);
    for (int i = 0; i < n; ++i) {
      code.heading(fmt::format("Add the multiple of the modulus that clears byte {}", i));
      steps.point(Z, Steps::kSum, i);
      code.ld(kFactor, Z, Step::None);
      Steps::multiply(code, kFactor, Steps::kInverse);
      code.mov(kFactor, kProduct.low());
      add_row_at(i, Steps::kModulus);
      // The paper lets this carry ripple. Here it waits for the next row, which takes constant time.
      code.ld(kFactor, Y, Step::None);
      code.lsr(kTop);
      code.adc(kFactor, kCarry);
      code.rol(kTop);
      code.st(Y, Step::None, kFactor);
    }
    steps.point(X, Steps::kSum, n);
    steps.point(Y, Steps::kResult);
    steps.point(Z, Steps::kModulus);
    steps.subtract_once(kTop);
    steps.close_frame();
  });
}

}  // namespace mulbench::avr::kernels
