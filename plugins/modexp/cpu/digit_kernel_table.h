// DigitKernels for the real instructions or for their twins.
#pragma once

#include <utility>

#include "plugins/modexp/cpu/batch_product.h"
#include "plugins/modexp/cpu/orup_product.h"

namespace mulbench::modexp {

template <class Digits, size_t kVectors>
[[gnu::always_inline]] inline void select_vectors(cpu::Words8* out, const cpu::Words8* table, size_t entries,
                                                  size_t stride, cpu::Words8 wanted) {
  cpu::Words8 kept[kVectors]{};
  cpu::Words8 index{};
  for (size_t entry = 0; entry < entries; ++entry, index += 1) {
#pragma GCC unroll 10
    for (size_t v = 0; v < kVectors; ++v) {
      kept[v] = Digits::take_if_equal(kept[v], table[entry * stride + v], index, wanted);
    }
  }
#pragma GCC unroll 10
  for (size_t v = 0; v < kVectors; ++v) {
    out[v] = kept[v];
  }
}

template <class Digits>
void select_entry(uint64_t* out, const uint64_t* table, size_t entries, size_t vectors,
                  const uint64_t* wanted) {
  auto* const to = reinterpret_cast<cpu::Words8*>(out);
  const auto* const from = reinterpret_cast<const cpu::Words8*>(table);
  const cpu::Words8 indices = *reinterpret_cast<const cpu::Words8*>(wanted);
  size_t v = 0;
  for (; v + kBlock <= vectors; v += kBlock) {
    select_vectors<Digits, kBlock>(to + v, from + v, entries, vectors, indices);
  }
  for (; v + 3 <= vectors; v += 3) {
    select_vectors<Digits, 3>(to + v, from + v, entries, vectors, indices);
  }
  for (; v < vectors; ++v) {
    select_vectors<Digits, 1>(to + v, from + v, entries, vectors, indices);
  }
}

template <class Digits>
constexpr DigitKernels digit_kernels() {
  return []<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return DigitKernels{{OrupProduct<Digits, kIndex + 1>::template multiply<false>...},
                        {OrupProduct<Digits, kIndex + 1>::template multiply<true>...},
                        BatchProduct<Digits>::multiply,
                        BatchProduct<Digits>::square,
                        select_entry<Digits>};
  }(std::make_index_sequence<11>());
}

}  // namespace mulbench::modexp
