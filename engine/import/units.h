#pragma once

#include "engine/description.h"

namespace mulbench {

// What turns a number in `from` into one in the metric's unit. Throws InputError if they are not of one kind.
double unit_factor(const std::string& from, const Metric& metric);

// Whether the text is a unit of time, rate, cycles or size.
bool is_unit(const std::string& text);

// Times, rates and counts are never negative, and counts are whole. Percentages and ratios are Other.
enum class Quantity : uint8_t { Time, Count, Other };
Quantity quantity_of(const Metric& metric);

// The product without the noise of binary fractions: 1.648 kcycles are 1648 cycles exactly.
double rescaled(double value, double factor);

}  // namespace mulbench
