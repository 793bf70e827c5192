// The seeded problems of a point. The functions throw plugin::Skip if its strategy cannot take its shape.
#pragma once

#include "engine/plugin/operands.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

// What is measured: random bases, and exponents with ones in half of their bits, as the paper's formulas
// assume. Both depend only on the seed and the sizes, so every strategy gets the same.
std::vector<Problem> measured_problems(const Settings& settings, uint64_t seed, size_t count);

// What is checked first: short exponents, on bases and moduli full of zeros, ones and long carries.
std::vector<Problem> edge_problems(const Settings& settings, uint64_t seed);

inline constexpr int64_t kEdgeProblems = 6;

// For the deep checks: a square or a cube, of a base that is full of carries as it stands or in Montgomery's
// form.
Problem carry_heavy_problem(const Settings& settings, plugin::Random& random);

}  // namespace mulbench::modexp
