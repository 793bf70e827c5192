#include "engine/avr/kernels/montgomery/steps.h"

#include "engine/avr/kernels/memory.h"

namespace mulbench::avr::kernels {

namespace {

constexpr Reg kFirstSpare{20};
constexpr Reg kSecondSpare{21};
constexpr Instruction kClearCarry{.op = Op::Bclr, .bit = 0};

}  // namespace

Program MontgomerySteps::fitted(int bytes, const Chip& chip,
                                const std::function<void(MontgomerySteps&)>& generate) {
  Program program;
  for (const bool loops : {false, true}) {
    MontgomerySteps steps(bytes, loops);
    generate(steps);
    program = steps.code.as_function();
    if (2 * program.lines.size() <= chip.flash_bytes) {
      break;
    }
  }
  return program;
}

void MontgomerySteps::open_frame(int frame_bytes) {
  frame_bytes_ = frame_bytes;
  code.heading("Make a stack frame for the sum");
  move_stack_pointer(code, Pointer::Y, -frame_bytes);
}

void MontgomerySteps::close_frame() {
  code.heading("Remove the stack frame");
  move_stack_pointer(code, Pointer::Y, frame_bytes_);
}

void MontgomerySteps::keep_pointers() {
  code.move_pointer(Pointer::Y, 1);
  for (const auto& [to, from] :
       {std::pair{kSum, pair_of(Pointer::Y)}, {kResult, {24}}, {kA, {22}}, {kB, {20}}, {kModulus, {18}}}) {
    code.movw(to, from);
  }
  point(Pointer::Z, kModulus);
  find_inverse();
}

// 3n xor 2 is 1/n to five bits, and one of Newton's steps doubles that.
void MontgomerySteps::find_inverse() {
  code.heading("Find -1/modulus, modulo 256");
  code.clr(kZero);
  code.ld(kFirstSpare, Pointer::Z, Step::None);
  code.mov(kInverse, kFirstSpare);
  code.lsl(kInverse);
  code.add(kInverse, kFirstSpare);
  code.emit({.op = Op::Ldi, .d = kSecondSpare.number, .k = 2});
  code.eor(kInverse, kSecondSpare);
  multiply(code, kInverse, kFirstSpare);
  code.sub(kProduct.low(), kSecondSpare);
  multiply(code, kInverse, kProduct.low());
  code.mov(kInverse, kProduct.low());
}

void MontgomerySteps::point(Pointer pointer, Pair base, int offset) {
  code.movw(pair_of(pointer), base);
  code.move_pointer(pointer, offset);
}

void MontgomerySteps::repeat(int times, const std::function<void(Assembler&)>& body) {
  if (loops && times > 1) {
    Assembler once;
    body(once);
    code.append(repeated(once, kCounter, times));
    return;
  }
  for (int turn = 0; turn < times; ++turn) {
    body(code);
  }
}

void MontgomerySteps::clear_sum() {
  code.heading("Clear the sum");
  point(Pointer::Y, kSum);
  repeat(bytes, [](Assembler& step) { step.st(Pointer::Y, Step::PostIncrement, kZero); });
}

void MontgomerySteps::add_row(Reg factor, Reg carry) {
  code.clr(carry);
  repeat(bytes, [&](Assembler& step) {
    step.ld(kFirstSpare, Pointer::Z, Step::PostIncrement);
    multiply(step, kFirstSpare, factor);
    step.ld(kFirstSpare, Pointer::X, Step::PostIncrement);
    for (const Reg term : {kFirstSpare, carry}) {
      step.add(kProduct.low(), term);
      step.adc(kProduct.high(), kZero);
    }
    step.mov(carry, kProduct.high());
    step.st(Pointer::Y, Step::PostIncrement, kProduct.low());
  });
}

void MontgomerySteps::subtract_once(Reg top) {
  using enum Pointer;
  code.heading("Subtract the modulus");
  code.emit(kClearCarry);
  repeat(bytes, [](Assembler& step) {
    step.ld(kFirstSpare, X, Step::PostIncrement);
    step.ld(kSecondSpare, Z, Step::PostIncrement);
    step.sbc(kFirstSpare, kSecondSpare);
    step.st(Y, Step::PostIncrement, kFirstSpare);
  });
  code.sbc(top, kZero);
  code.heading("Add it back under a mask, which is all ones if that went below zero");
  code.move_pointer(Y, -bytes);
  code.move_pointer(Z, -bytes);
  code.emit(kClearCarry);
  repeat(bytes, [top](Assembler& step) {
    step.ld(kFirstSpare, Y, Step::None);
    step.ld(kSecondSpare, Z, Step::PostIncrement);
    step.emit({Op::And, kSecondSpare.number, top.number});
    step.adc(kFirstSpare, kSecondSpare);
    step.st(Y, Step::PostIncrement, kFirstSpare);
  });
}

}  // namespace mulbench::avr::kernels
