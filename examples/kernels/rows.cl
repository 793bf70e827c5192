// A product by rows, as a strategy: mulbench run multiprecision --kernel rows.cl
// Each thread calls it on its own operands of MULBENCH_WORDS words. In a .cu file it would be __device__.
void mulbench_kernel(unsigned* result, const unsigned* a, const unsigned* b) {
  for (int j = 0; j < MULBENCH_WORDS; ++j) {
    result[j] = 0;
  }
  for (int i = 0; i < MULBENCH_WORDS; ++i) {
    unsigned long sum = 0;
    for (int j = 0; j < MULBENCH_WORDS; ++j) {
      sum += (unsigned long)a[i] * b[j] + result[i + j];
      result[i + j] = (unsigned)sum;
      sum >>= 32;
    }
    result[i + MULBENCH_WORDS] = (unsigned)sum;
  }
}
