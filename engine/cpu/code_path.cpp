#include "engine/cpu/code_path.h"

#include <array>

#include <fmt/core.h>

#include "engine/cpu/features.h"
#include "engine/plugin/study.h"

namespace mulbench::cpu {
namespace {

constexpr std::array kCodePaths{CodePath::Ifma, CodePath::Mulx, CodePath::Portable};

CodePath detect_code_path() {
#ifdef MULBENCH_X86_KERNELS
  if (const Features features = detected_features();
      features.mulx_adx && features.avx2 && __builtin_cpu_supports("fma")) {
    return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512ifma") &&
                   __builtin_cpu_supports("avx512vbmi")
               ? CodePath::Ifma
               : CodePath::Mulx;
  }
#endif
  return CodePath::Portable;
}

}  // namespace

// Asking the processor is slow in a virtual machine.
bool is_detected(CodePath path) {
  static const CodePath kDetected = detect_code_path();
  return path <= kDetected;
}

const char* name_of(CodePath path) {
  return std::array{"portable", "mulx", "ifma"}.at(static_cast<size_t>(path));
}

CodePath code_path_for(const std::string& wanted, CodePath best_at_most) {
  for (const CodePath path : kCodePaths) {
    const bool usable = is_detected(path) && (path == CodePath::Portable || !portable_is_forced());
    if (usable && (wanted == name_of(path) || (wanted == "best" && path <= best_at_most))) {
      return path;
    }
  }
  throw plugin::Skip(fmt::format("code_path={} {}; use code_path=best", wanted,
                                 portable_is_forced() ? "is off while MULBENCH_PORTABLE=1"
                                                      : "needs instructions that this processor lacks"));
}

Axis code_path_axis(const std::vector<std::string>& strategies) {
  return {.name = kCodePathAxis,
          .label = "Code path",
          .summary = "The instructions that tuned uses on the CPU",
          .choices = {{"best", "The fastest that this processor has for the size"},
                      {"ifma", "AVX-512 IFMA, on 52-bit digits"},
                      {"mulx", "mulx with two carry chains (BMI2 and ADX), and AVX2"},
                      {"portable", "Plain C++"}},
          .defaults = {"best"},
          .applies_when = {{kTargetAxis, {"cpu"}},
                           {kStrategyAxis, std::vector<Value>(strategies.begin(), strategies.end())}}};
}

std::vector<Requirement> code_path_requirements() {
  return {feature_requirement("AVX-512 IFMA", is_detected(CodePath::Ifma), "tuned"),
          feature_requirement("BMI2 and ADX", is_detected(CodePath::Mulx), "tuned")};
}

}  // namespace mulbench::cpu
