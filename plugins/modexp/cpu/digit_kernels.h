// The products on 52-bit digits, behind pointers, so that the same powers run on AVX-512 IFMA and on its
// twin.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/cpu/code_path.h"

namespace mulbench::modexp {

inline constexpr size_t kLanes = 8;
inline constexpr size_t kBlock = 10;  // digits of a batch that fit the registers

// One integer across the lanes. See orup_product.h.
struct OrupModulus {
  size_t digits;
  const uint64_t* rows;  // M + 1, whose lowest two digits are zero, and then that over 2^52 and over 2^104
};

// Eight integers, one in each lane. See batch_product.h.
struct BatchModuli {
  size_t blocks;
  const uint64_t* digits;
  const uint64_t* minus_inverses;  // modulo 2^52
  uint64_t* scratch;               // an integer and one more block
};

// Every array starts on a 64-byte boundary, and `out` may be an operand.
struct DigitKernels {
  using OrupProduct = void (*)(uint64_t* out, const uint64_t* a, const uint64_t* b,
                               const OrupModulus& modulus);

  // For 1 to 11 vectors.
  std::array<OrupProduct, 11> product;
  std::array<OrupProduct, 11> constant_time_product;
  void (*batch_product)(uint64_t* out, const uint64_t* a, const uint64_t* b, const BatchModuli& moduli);
  void (*batch_square)(uint64_t* out, const uint64_t* a, const BatchModuli& moduli);
  // Reads all of the table, and keeps in each lane the entry that `wanted` names for it.
  void (*select)(uint64_t* out, const uint64_t* table, size_t entries, size_t vectors,
                 const uint64_t* wanted);
};

#ifdef MULBENCH_X86_KERNELS
// They run only where the processor has IFMA.
extern const DigitKernels kIfmaKernels;
#endif

}  // namespace mulbench::modexp
