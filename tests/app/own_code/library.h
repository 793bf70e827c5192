// A C++ library of several files, with its own include folder, macro and order of arguments.
#pragma once

#include "tests/support/temporary_directory.h"

namespace mulbench::test {

// Returns the file with big::multiply(left, right, words, product), which needs src/rows.cpp and LIMB.
inline std::filesystem::path write_library(TemporaryDirectory& folder) {
  std::filesystem::create_directories(folder / "big/include/big");
  std::filesystem::create_directories(folder / "big/src");
  folder.write("big/include/big/rows.h", R"(#include <stdint.h>
namespace big {
using Limb = LIMB;
Limb add_row(Limb *sum, const Limb *row, Limb factor, int words);
}
)");
  folder.write("big/src/rows.cpp", R"(#include <big/rows.h>
big::Limb big::add_row(Limb *sum, const Limb *row, Limb factor, int words) {
  uint32_t carry = 0;
  for (int at = 0; at < words; ++at, carry >>= 16) sum[at] = carry += sum[at] + uint32_t{factor} * row[at];
  return carry;
}
)");
  return folder.write("big/src/product.cpp", R"(#include "big/rows.h"
namespace big {
void clear(Limb *integer, int words) { while (words-- > 0) integer[words] = 0; }
void multiply(const Limb *left, const Limb *right, int words, Limb *product) {
  clear(product, words);
  for (int at = 0; at < words; ++at) product[at + words] = add_row(product + at, left, right[at], words);
}
}
)");
}

}  // namespace mulbench::test
