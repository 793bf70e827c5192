// The operation counts of the paper's section 3, as printed. Each is empty where the paper has none.
#pragma once

#include "engine/literature.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

// In one product of n digits, or one pair of a common-multiplicand method.
std::optional<double> product_multiplications(MethodId method, size_t digits, size_t delta);
std::optional<double> product_divisions(MethodId method, size_t digits);
// In a power whose exponent has ones in half of its bits.
std::optional<double> power_multiplications(MethodId method, size_t digits, size_t delta,
                                            size_t exponent_bits);

// The formulas at the usual sizes, for charts and claims.
std::vector<Figure> formula_figures();

}  // namespace mulbench::modexp
