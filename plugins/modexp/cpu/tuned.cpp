// Chooses the code path of `tuned`.
#include "plugins/modexp/cpu/tuned.h"

#include <array>

#include "plugins/modexp/cpu/strategies.h"

namespace mulbench::modexp {
Prepared prepare_tuned(const Settings& settings, const Problem& problem) {
  using cpu::CodePath;
  constexpr size_t kIfmaFromBits = 449;  // below this size, mulx is faster
  const CodePath path = cpu::code_path_for(
      settings.code_path, bit_length(problem.modulus) >= kIfmaFromBits ? CodePath::Ifma : CodePath::Mulx);
  auto* power = portable_power;
#ifdef MULBENCH_X86_KERNELS
  power = std::array{portable_power, mulx_power, ifma_power}.at(static_cast<size_t>(path));
#endif
  if (!is_odd(problem.modulus)) {
    Prepared fallback = prepare_method({.strategy = "barrett", .digit_bits = 64}, problem);
    fallback.environment["code_path"] = "barrett, as the modulus is even";
    return fallback;
  }
  const Operands operands = operands_for(problem, {Form::Odd, 64});
  return {
      std::make_unique<KernelCalculation<uint64_t>>(power, operands, tuned_scratch_bound(operands.digits)),
      {{"code_path", name_of(path)}}};
}

}  // namespace mulbench::modexp
