// Coarsely integrated operand scanning: a row of the product and a row of the modulus, in turns.
#include <fmt/core.h>

#include "engine/avr/kernels/montgomery/steps.h"

namespace mulbench::avr::kernels {

Program cios(int bytes, const Chip& chip) {
  return MontgomerySteps::fitted(bytes, chip, [n = bytes](MontgomerySteps& steps) {
    using enum Pointer;
    using Steps = MontgomerySteps;
    constexpr Reg kFactor{22};
    constexpr Reg kCarry{23};
    constexpr Reg kTop{24};
    constexpr Reg kAboveTop{19};
    Assembler& code = steps.code;
    steps.open_frame(n + 1);
    code.move_pointer(Y, 1);  // the byte that a row clears is stored below the sum
    steps.keep_pointers();
    steps.clear_sum();
    code.clr(kTop);
    for (int i = 0; i < n; ++i) {
      code.heading(fmt::format("Add a[{}] times b", i));
      steps.point(Z, Steps::kA, i);
      code.ld(kFactor, Z, Step::None);
      steps.point(X, Steps::kSum);
      steps.point(Y, Steps::kSum);
      steps.point(Z, Steps::kB);
      steps.add_row(kFactor, kCarry);
      code.clr(kAboveTop);
      code.add(kTop, kCarry);
      code.rol(kAboveTop);

      code.heading("Add the multiple of the modulus that clears the lowest byte, and move down by one");
      steps.point(X, Steps::kSum);
      steps.point(Y, Steps::kSum, -1);
      steps.point(Z, Steps::kModulus);
      code.ld(kFactor, X, Step::None);
      Steps::multiply(code, kFactor, Steps::kInverse);
      code.mov(kFactor, kProduct.low());
      steps.add_row(kFactor, kCarry);
      code.add(kCarry, kTop);
      code.st(Y, Step::None, kCarry);
      code.mov(kTop, kAboveTop);
      code.adc(kTop, Steps::kZero);
    }
    steps.point(X, Steps::kSum);
    steps.point(Y, Steps::kResult);
    steps.point(Z, Steps::kModulus);
    steps.subtract_once(kTop);
    steps.close_frame();
  });
}

}  // namespace mulbench::avr::kernels
