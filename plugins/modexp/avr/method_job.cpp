#include <array>

#include "plugins/modexp/avr/job.h"
#include "plugins/modexp/counting.h"

namespace mulbench::modexp {

// The build compiles firmware.cpp into each of these.
std::span<const uint8_t> classical_elf();
std::span<const uint8_t> morita_yang_elf();
std::span<const uint8_t> montgomery_elf();
std::span<const uint8_t> montgomery_cm_elf();
std::span<const uint8_t> dr_elf();
std::span<const uint8_t> dr_cm_elf();
std::span<const uint8_t> barrett_elf();
std::span<const uint8_t> dr_horner_elf();
std::span<const uint8_t> dr_cm_horner_elf();

AvrJob method_job(const Settings& settings, const Problem& problem) {
  // In the order of MethodId.
  const std::array firmware{classical_elf,
                            morita_yang_elf,
                            montgomery_elf,
                            montgomery_cm_elf,
                            settings.horner ? dr_horner_elf : dr_elf,
                            settings.horner ? dr_cm_horner_elf : dr_cm_elf,
                            barrett_elf};
  const std::span<const uint8_t> elf = firmware.at(static_cast<size_t>(settings.method()->id))();
  return {.image = avr::parse_elf(elf),
          .operands = operands_for(problem, settings.layout()),
          .scratch_bytes = count(settings, {{}, {}, problem.modulus}).scratch_digits,
          .elf = elf};
}

}  // namespace mulbench::modexp
