// Apart from the tests, since the whole file is compiled for AVX2.
#ifdef __x86_64__

#include "plugins/rainbow/cpu/avx2_lanes.h"
#include "tests/plugins/rainbow/multiples.h"

void mulbench::rainbow::avx2_multiples(uint8_t scalar, const uint8_t* elements, uint8_t* products) {
  multiples_in_lanes<Avx2Lanes>(scalar, elements, products);
}

#endif
