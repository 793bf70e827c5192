#include <fmt/core.h>

#include "engine/avr/firmware/multiplier.h"
#include "engine/avr/readings.h"
#include "engine/plugin/study.h"
#include "plugins/modexp/avr/job.h"

namespace mulbench::modexp {

// The build compiles tuned_firmware.cpp and tuned_rows.S into this.
std::span<const uint8_t> tuned_elf();

namespace {

constexpr size_t kLongestKernel = 128;  // bytes
constexpr size_t kTableEntries = 8;

// Generating the kernels takes longer than a short power does, and a point runs several.
const avr::LinkedFirmware& firmware_for(const std::string& multiplier, int bytes) {
  using avr::kernels::Operation;
  thread_local std::map<std::pair<std::string, int>, avr::LinkedFirmware> last;
  if (!last.contains({multiplier, bytes})) {
    last = {{{multiplier, bytes},
             avr::link_kernels(avr::parse_elf(tuned_elf()), avr::chip_named("atmega128"), multiplier,
                               {{"half_multiply", {Operation::Multiply, bytes / 2}},
                                {"long_square", {Operation::Square, bytes}},
                                {"long_multiply", {Operation::Multiply, bytes}}})}};
  }
  return last.begin()->second;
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
  const avr::LinkedFirmware& firmware = firmware_for(settings.multiplier, static_cast<int>(bytes));
  AvrJob job{.image = firmware.image,
             .operands = std::move(operands),
             .scratch_bytes = 9 * bytes / 2 + 1 + kTableEntries * bytes,
             .compiler = MULBENCH_AVR_COMPILER,
             .kept = firmware.listings};
  const Bytes flash = avr::flash_of(firmware.image);
  job.kept["flash.bin"] = {flash.begin(), flash.end()};
  return job;
}

}  // namespace mulbench::modexp
