// Long products as dataflow.
#pragma once

#include "engine/avr/kernels/tuned/dataflow.h"
#include "engine/avr/kernels/tuned/recipe.h"

namespace mulbench::avr::kernels {

// a b + addend + second_addend, which always fits twice the length of a. It is a square if a and b are the
// same values. b is as long as a, and the addends are no longer. Only a multiply by rows takes the second.
struct Factors {
  Number a;
  Number b;
  Number addend = {};
  Number second_addend = {};

  [[nodiscard]] bool is_square() const { return a == b; }
  [[nodiscard]] int bytes() const { return static_cast<int>(a.size()); }
};

Number product_by_rows(Dataflow& flow, const Factors& factors, const Plan& plan);
Number product_by_split(Dataflow& flow, const Factors& factors, const Plan& plan);

inline Number product(Dataflow& flow, const Factors& factors, const Plan& plan) {
  return plan.parts.empty() ? product_by_rows(flow, factors, plan) : product_by_split(flow, factors, plan);
}

}  // namespace mulbench::avr::kernels
