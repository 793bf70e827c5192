// The files of this folder stand for the reader's own in the commands of docs/own-code.md.
#include <stdint.h>
#include <string.h>

void product(uint8_t *result, const uint8_t *a, const uint8_t *b) {
  memset(result, 0, 2 * MULBENCH_BYTES);
  for (int i = 0; i < MULBENCH_BYTES; ++i) {
    unsigned carry = 0;
    for (int j = 0; j < MULBENCH_BYTES; ++j) {
      carry += result[i + j] + (unsigned)a[i] * b[j];
      result[i + j] = (uint8_t)carry;
      carry >>= 8;
    }
    result[i + MULBENCH_BYTES] = (uint8_t)carry;
  }
}
