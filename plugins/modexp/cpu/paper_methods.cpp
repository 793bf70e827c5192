#include "plugins/modexp/cpu/strategies.h"
#include "plugins/modexp/method_kernel.h"

namespace mulbench::modexp {

Prepared prepare_method(const Settings& settings, const Problem& problem) {
  const Operands operands = operands_for(problem, settings.layout());
  return with_digit(settings.digit_bits, [&]<typename Digit>(Digit) {
    const auto kernel = method_kernel<Digit, NoHook>(settings.method()->id, settings.horner);
    return Prepared{
        std::make_unique<KernelCalculation<Digit>>([kernel](const Power<Digit>& power) { kernel(power, {}); },
                                                   operands, scratch_bound(operands.digits)),
        {{"code_path", "portable"}}};
  });
}

}  // namespace mulbench::modexp
