#include "rows.h"

namespace big {

void multiply(const LIMB* a, const LIMB* b, int words, LIMB* result) {
  for (int i = 0; i < words; ++i) {
    result[i] = 0;
  }
  for (int i = 0; i < words; ++i) {
    result[words + i] = add_row(result + i, a, b[i], words);
  }
}

}  // namespace big
