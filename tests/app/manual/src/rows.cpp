#include "rows.h"

LIMB add_row(LIMB* sum, const LIMB* a, LIMB factor, int words) {
  uint32_t carry = 0;
  for (int i = 0; i < words; ++i) {
    carry += sum[i] + static_cast<uint32_t>(a[i]) * factor;
    sum[i] = static_cast<LIMB>(carry);
    carry >>= 16;
  }
  return static_cast<LIMB>(carry);
}
