// Generators of multiply and square functions, for any operand length:
//
//   void kernel(uint8_t *result, const uint8_t *a, const uint8_t *b);
//
// Operands are little-endian and may lie anywhere in RAM. The result is twice as long and must not overlap
// them. A square ignores b. No branch depends on them, so a kernel takes the same cycles for every input.
#pragma once

#include "engine/avr/assembler.h"
#include "engine/plugin/product.h"

namespace mulbench::avr::kernels {

using plugin::Operation;
using plugin::Shape;  // whose bytes are a multiple of 4, from 4 to 128

inline constexpr int kMaxHybridWidth = 6;

// These three square as they multiply, with b = a.
Program schoolbook(Shape shape);
Program hybrid(Shape shape, int block_width);
Program operand_caching(Shape shape);

Program comba(Shape shape);
Program carry_catcher(Shape shape);
Program lazy_doubling(int bytes);

// Each level halves the operands, so 2^levels must divide their length.
Program karatsuba(Shape shape, int levels);

// The fastest kernel that fits the chip's flash, or the smallest if none does.
Program tuned(Shape shape, const Chip& chip);
// The same within `flash_bytes`.
Program tuned(Shape shape, const Chip& chip, size_t flash_bytes);

// Montgomery's products are functions of (result, a, b, modulus), all of one length. The modulus is odd, and
// a and b are below it. Each is unrolled if that fits the chip's flash, and has inner loops otherwise.
Program sos(int bytes, const Chip& chip);
Program cios(int bytes, const Chip& chip);
Program fips(int bytes, const Chip& chip);
Program tuned_montgomery(int bytes, const Chip& chip);

}  // namespace mulbench::avr::kernels
