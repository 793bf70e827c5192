// The passes over memory of subtractive Karatsuba. With a = a0 + a1 x and b = b0 + b1 x,
//
//   a b = L + (L + H -+ M) x + H x^2,   L = a0 b0,   H = a1 b1,   M = |a0 - a1| |b0 - b1|,
//
// where M is subtracted if the two differences have the same sign, as in a square they always do.
// In halves of L, H and M, and with T = L1 + H0 worked out once, the result is
//
//   L0 + (T + L0 -+ M0) x + (T + H1 -+ M1) x^2 + H1 x^3.
#pragma once

#include "engine/avr/kernels/memory.h"

namespace mulbench::avr::kernels {

// Where one level keeps what it works out.
struct Workspace {
  Address first_difference;
  Address second_difference;
  Address sign;  // 0xff if M is to be subtracted
  Address middle;
};

// Works out the two factors of M, and its sign.
void take_differences(Assembler& code, Memory& memory, const Product& product, const Workspace& space);

// With L and H in the result and M in the workspace, finishes the result.
void combine(Assembler& code, Memory& memory, const Product& product, const Workspace& space);

}  // namespace mulbench::avr::kernels
