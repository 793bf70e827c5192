// The `cpu` target: our ladders, the thesis's survey of scalar multiplication, and the peer libraries.
#pragma once

#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

// Reads the axes `operation`, `strategy` and `threads`, and `inversion` where the strategy has the choice:
// scalar-multiply with serial, double-and-add, sliding-window or wnaf. Throws plugin::Skip.
//
// For those four strategies BatchCost::other holds exact counts for one operation, as a mean over at most the
// first 16 inputs: field_multiplies, field_squares, field_additions and field_inversions, and for all but
// serial, recovery_multiplies.
std::unique_ptr<Implementation> open_cpu(const Point& point);

}  // namespace mulbench::x25519
