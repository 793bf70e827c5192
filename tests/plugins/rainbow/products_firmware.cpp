// Runs each multiplier on the chip, for products_test.cpp.
#include "plugins/rainbow/avr/firmware/table_engine.h"
#include "tests/plugins/rainbow/multiples.h"

using namespace mulbench::rainbow;
using namespace mulbench::rainbow::kernels;

extern "C" {
extern const Address flash_index[] asm("__data_load_end");
uint8_t elements[256];
uint8_t products[256];
}

// `strategy` counts as Strategy does. `tuned` multiplies single bytes by logarithms, and vectors by tables.
extern "C" void multiply_all(uint8_t strategy, Route route, uint8_t scalar) {
  using Engine = TableEngine<Shape<RAINBOW_VINEGAR, RAINBOW_OIL>>;
  if (strategy == 0) {
    multiples_by(Subfield(flash_index), route, scalar, elements, products);
  } else if (strategy == 1) {
    multiples_by(FullTable(flash_index), route, scalar, elements, products);
  } else if (strategy == 2) {
    multiples_by(LogTable(flash_index), route, scalar, elements, products);
  } else if (route == Route::Scalar) {
    for (int index = 0; index < 256; ++index) {
      products[index] = look_up(kWide.antilog + pgm_read_word(kWide.log + scalar) +
                                pgm_read_word(kWide.log + elements[index]));
    }
  } else {
    memset(products, 0, sizeof products);
    Engine::prepare(&scalar, 1);
    for (int first = 0; first < 256; first += RAINBOW_OIL) {
      Engine::accumulate(products + first, elements + first, 1);
    }
  }
}
