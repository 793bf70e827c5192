// Chooses the code path of `tuned`.
#include "plugins/modexp/cpu/tuned.h"

#include <fmt/core.h>

#include "engine/cpu/features.h"
#include "engine/plugin/study.h"
#include "plugins/modexp/cpu/strategies.h"

namespace mulbench::modexp {
namespace {

struct CodePath {
  const char* name;
  const char* instructions;
  bool detected;
  size_t best_from_bits;  // below this size, the next path is faster
  void (*power)(const Power<uint64_t>&);
};

// The fastest first.
std::vector<CodePath> code_paths() {
  return {
#ifdef MULBENCH_X86_KERNELS
      {"ifma", "AVX-512 IFMA", __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512ifma"), 449,
       ifma_power},
      {"mulx", "BMI2 and ADX", cpu::detected_features().mulx_adx, 0, mulx_power},
#endif
      {"portable", nullptr, true, 0, portable_power}};
}

CodePath code_path_for(const std::string& wanted, size_t bits) {
  static const std::vector<CodePath> kPaths =
      code_paths();  // asking the processor is slow in a virtual machine
  for (const CodePath& path : kPaths) {
    const bool usable = path.detected && (path.instructions == nullptr || !cpu::portable_is_forced());
    if (usable && (wanted == path.name || (wanted == "best" && bits >= path.best_from_bits))) {
      return path;
    }
  }
  throw plugin::Skip(fmt::format("code_path={} {}; use code_path=best", wanted,
                                 cpu::portable_is_forced() ? "is off while MULBENCH_PORTABLE=1"
                                                           : "needs instructions that this processor lacks"));
}

}  // namespace

Prepared prepare_tuned(const Settings& settings, const Problem& problem) {
  const CodePath path = code_path_for(settings.code_path, bit_length(problem.modulus));
  if (!is_odd(problem.modulus)) {
    Prepared fallback = prepare_method({.strategy = "barrett", .digit_bits = 64}, problem);
    fallback.environment["code_path"] = "barrett, as the modulus is even";
    return fallback;
  }
  const Operands operands = operands_for(problem, {Form::Odd, 64});
  return {std::make_unique<KernelCalculation<uint64_t>>(path.power, operands,
                                                        tuned_scratch_bound(operands.digits)),
          {{"code_path", path.name}}};
}

std::vector<Requirement> tuned_requirements() {
  std::vector<Requirement> requirements;
  for (const CodePath& path : code_paths()) {
    if (path.instructions != nullptr) {
      requirements.push_back({path.instructions, path.detected,
                              !path.detected ? "not on this processor, so tuned takes another code path"
                              : cpu::portable_is_forced()
                                  ? "unused while MULBENCH_PORTABLE=1"
                                  : fmt::format("used by tuned (code_path={})", path.name)});
    }
  }
  return requirements;
}

}  // namespace mulbench::modexp
