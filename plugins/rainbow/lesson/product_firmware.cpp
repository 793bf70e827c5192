// One product by each of the paper's multipliers, as functions that the lesson can step through.
#include "plugins/rainbow/kernels/full_table.h"
#include "plugins/rainbow/kernels/log_table.h"
#include "plugins/rainbow/kernels/subfield.h"

using namespace mulbench::rainbow::kernels;

extern "C" {

extern const Address flash_index[] asm("__data_load_end");

uint8_t by_subfield(uint8_t a, uint8_t b) {
  return Subfield(flash_index).multiply(a, b);
}

uint8_t by_full_table(uint8_t a, uint8_t b) {
  return FullTable(flash_index).multiply(a, b);
}

uint8_t by_log_table(uint8_t a, uint8_t b) {
  return LogTable(flash_index).multiply(a, b);
}
}
