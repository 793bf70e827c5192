// Which optional instructions a study may use on this processor.
#pragma once

#include "engine/description.h"

namespace mulbench::cpu {

struct Features {
  bool mulx_adx = false;  // BMI2's mulx with ADX's two carry chains
  bool avx2 = false;

  bool operator==(const Features&) const = default;
};

// What the processor and the operating system support. Nothing, on a processor other than x86-64.
Features detected_features();

// Whether MULBENCH_PORTABLE=1 asks for the portable fallbacks.
bool portable_is_forced();

// What dispatch should go by: the detected features, or none if the fallbacks are forced.
Features usable_features();

// A row for `doctor`, on a feature that the strategy uses if it can.
Requirement feature_requirement(const char* name, bool detected, const char* strategy);

}  // namespace mulbench::cpu
