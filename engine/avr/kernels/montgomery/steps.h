// What the forms of Montgomery's product share. They follow Koç, Acar and Kaliski, "Analyzing and Comparing
// Montgomery Multiplication Algorithms", with bytes as words. Each leaves a sum below twice the modulus.
#pragma once

#include <functional>

#include "engine/avr/kernels/kernels.h"

namespace mulbench::avr::kernels {

class MontgomerySteps {
 public:
  static constexpr Reg kZero{2};
  static constexpr Reg kInverse{3};  // -1/modulus, modulo 256
  static constexpr Reg kCounter{25};
  // Where keep_pointers() puts the arguments, and the address of the frame's bytes.
  static constexpr Pair kResult{8};
  static constexpr Pair kA{10};
  static constexpr Pair kB{12};
  static constexpr Pair kModulus{14};
  static constexpr Pair kSum{16};

  MontgomerySteps(int operand_bytes, bool with_loops) : bytes(operand_bytes), loops(with_loops) {}

  // Calls `generate` without loops, and again with them if the kernel is then too large for the chip.
  static Program fitted(int bytes, const Chip& chip, const std::function<void(MontgomerySteps&)>& generate);

  // Leaves Y one below the frame's bytes.
  void open_frame(int frame_bytes);
  void close_frame();
  void keep_pointers();
  // From the modulus, which Z points at. Changes r20 and r21.
  void find_inverse();

  void point(Pointer pointer, Pair base, int offset = 0);
  void repeat(int times, const std::function<void(Assembler&)>& body);
  void clear_sum();
  // Adds `factor` times the integer at Z to the one at X, and stores that at Y. The top byte is left in
  // `carry`.
  void add_row(Reg factor, Reg carry);
  // Stores at Y the sum at X, with `top` above it, modulo the modulus at Z. Changes r20, r21 and `top`.
  void subtract_once(Reg top);

  // The bytes that a product takes differ from turn to turn, so they have no names.
  static void multiply(Assembler& code, Reg first, Reg second) {
    code.mul(first, second, {{Region::Scratch}, {Region::Scratch}});
  }

  const int bytes;
  const bool loops;
  Assembler code;

 private:
  int frame_bytes_ = 0;
};

}  // namespace mulbench::avr::kernels
