#include <fmt/core.h>

#include "engine/avr/firmware/multiplier.h"
#include "engine/plugin/study.h"
#include "plugins/modexp/avr/job.h"
#include "plugins/modexp/avr/tuned_sizes.h"

namespace mulbench::modexp {

// The build compiles tuned_firmware.cpp and tuned_rows.S into this.
std::span<const uint8_t> tuned_elf();

namespace {

constexpr size_t kLongestKernel = 128;  // bytes

// Generating the kernels takes longer than a short power does, and a point runs several.
std::shared_ptr<const avr::LinkedFirmware> firmware_for(const Settings& settings, int bytes) {
  using avr::kernels::Operation;
  thread_local std::tuple<std::string, int, std::optional<UserCode>> last_key;
  thread_local std::shared_ptr<const avr::LinkedFirmware> last;
  if (auto key = std::tuple(settings.multiplier, bytes, settings.code); key != last_key) {
    const int rest = rest_of(bytes / 2);
    last = std::make_shared<avr::LinkedFirmware>(
        tuned_elf(), avr::chip_named(kChip), settings.multiplier,
        std::vector<avr::KernelSlot>{{"half_multiply", {Operation::Multiply, bytes / 2}},

                                     {"long_square", {Operation::Square, bytes}},
                                     {"long_multiply", {Operation::Multiply, bytes}},
                                     {"most_multiply", {Operation::Multiply, bytes / 2 - rest}, true},
                                     {"rest_multiply", {Operation::Multiply, std::max(rest, 4)}, true}},
        settings.code);
    last_key = std::move(key);
  }
  return last;
}

}  // namespace

AvrJob tuned_job(const Settings& settings, const Problem& problem) {
  require_solvable(problem);
  if (!is_odd(problem.modulus)) {
    return method_job({.strategy = "barrett", .on_avr = true, .digit_bits = 8}, problem);
  }
  Operands operands = operands_for(problem, {Form::Odd, 8});
  const size_t bytes = (operands.modulus.size() + 7) / 8 * 8;  // a kernel takes multiples of 4 in each half
  if (bytes > kLongestKernel) {
    throw plugin::Skip(fmt::format(
        "the AVR kernels stop at {} bits; use fewer, or one of the paper's methods", 8 * kLongestKernel));
  }
  operands.modulus.resize(bytes);
  operands.base.resize(bytes);
  const std::shared_ptr<const avr::LinkedFirmware> firmware = firmware_for(settings, static_cast<int>(bytes));
  const size_t entries = size_t{1} << (window_for(operands.exponent_bits) - 1);
  return {.image = firmware->image,
          .operands = std::move(operands),
          .scratch_bytes = 11 * bytes / 2 + entries * bytes,
          .firmware = firmware};
}

}  // namespace mulbench::modexp
