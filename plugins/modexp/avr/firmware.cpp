// Compiled for the AVR once for each method, which MULBENCH_METHOD names.
#include "plugins/modexp/barrett.h"
#include "plugins/modexp/classical.h"
#include "plugins/modexp/dr_cm.h"
#include "plugins/modexp/montgomery_cm.h"
#include "plugins/modexp/morita_yang.h"

using namespace mulbench::modexp;

extern "C" void mulbench_modexp(const Power<uint8_t>* power) {
  exponentiate<MULBENCH_METHOD>(*power, NoHook{});
}
