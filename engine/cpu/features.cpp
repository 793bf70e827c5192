#include "engine/cpu/features.h"

#include <cstdlib>
#include <string_view>

#ifdef __x86_64__
#include <cpuid.h>
#endif
#include <fmt/core.h>

namespace mulbench::cpu {

Features detected_features() {
  Features features;
#ifdef __x86_64__
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0) {
    features.mulx_adx = (ebx & bit_BMI2) != 0 && (ebx & bit_ADX) != 0;
  }
  // Unlike CPUID alone, this also asks whether the operating system saves the wide registers.
  features.avx2 = static_cast<bool>(__builtin_cpu_supports("avx2"));
#endif
  return features;
}

bool portable_is_forced() {
  const char* value = std::getenv("MULBENCH_PORTABLE");
  return value != nullptr && std::string_view(value) == "1";
}

Features usable_features() {
  return portable_is_forced() ? Features{} : detected_features();
}

Requirement feature_requirement(const char* name, bool detected, const char* strategy) {
  if (!detected) {
    return {name, false, fmt::format("not on this processor, so {} takes another code path", strategy)};
  }
  return {name, true,
          portable_is_forced() ? "unused while MULBENCH_PORTABLE=1" : fmt::format("used by {}", strategy)};
}

}  // namespace mulbench::cpu
