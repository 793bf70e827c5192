// X25519 on a simulated ATmega2560.
#pragma once

#include "engine/avr/firmware/multiplier.h"
#include "engine/avr/kernel_runner.h"
#include "plugins/x25519/checked_batch.h"
#include "plugins/x25519/study.h"

namespace mulbench::x25519 {

class AvrProgram {
 public:
  // Throws plugin::Skip for a strategy that has no AVR form.
  AvrProgram(const Point& point, Operation operation, uint64_t seed,
             const std::optional<UserCode>& code = std::nullopt);

  // Throws plugin::WrongResult if the oracle disagrees, or if with our own multipliers the cycles differ from
  // the last call's. A tracker follows the key, or both factors of a field product.
  std::pair<Element, avr::Profile> run_checked(const Input& input, const avr::CallOptions& options = {});
  [[nodiscard]] const avr::LinkedFirmware& firmware() const { return firmware_; }

 private:
  Operation operation_;
  bool is_ours_;
  avr::LinkedFirmware firmware_;
  avr::KernelRunner runner_;
};

}  // namespace mulbench::x25519
