// The lesson on the hardware multiplier. All that it shows is read from the cores as Verilator runs them.
#pragma once

#include "plugins/modmul/integer.h"
#include "plugins/modmul/study.h"

namespace mulbench::modmul {

// One for each chapter. The points are the study's.
lesson::Trace trace_by_hand(const lesson::Request& request);
lesson::Trace trace_one_product(const Point& point, const Integer& modulus, const Operands& operands);
lesson::Trace trace_stream(const Point& point, const Integer& modulus, const Operands& operands);
lesson::Trace trace_set_up(const Point& point, const Integer& modulus);

}  // namespace mulbench::modmul
