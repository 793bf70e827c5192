#pragma once

#include "engine/description.h"

namespace mulbench {

// What turns a number in `from` into one in the metric's unit. Throws InputError if they are not of one kind.
double unit_factor(const std::string& from, const Metric& metric);

// The product without the noise of binary fractions: 1.648 kcycles are 1648 cycles exactly.
double rescaled(double value, double factor);

}  // namespace mulbench
