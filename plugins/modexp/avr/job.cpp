#include "plugins/modexp/avr/job.h"

#include <algorithm>
#include <array>
#include <random>

#include <fmt/core.h>

#include "engine/avr/fault.h"
#include "engine/plugin/study.h"

namespace mulbench::modexp {
namespace {

constexpr size_t kPowerBytes = 16;
constexpr size_t kStackRoom = 128;

// Where each thing starts, in bytes into RAM. What the program may write comes last.
struct Places {
  Places(size_t start, const AvrJob& job)
      : power(start),
        modulus(power + kPowerBytes),
        exponent(modulus + job.operands.modulus.size()),
        result(exponent + job.operands.exponent.size()),
        base(result + job.operands.modulus.size()),
        scratch(base + job.operands.base.size()),
        end(scratch + job.scratch_bytes) {}

  size_t power, modulus, exponent, result, base, scratch, end;
};

void place_operands(const Operands& operands, const Places& at, size_t ram_start, std::span<uint8_t> ram) {
  std::ranges::copy(operands.modulus, &ram[at.modulus]);
  std::ranges::copy(operands.exponent, &ram[at.exponent]);
  std::ranges::copy(operands.base, &ram[at.base]);
  size_t next = at.power;
  for (const size_t field :
       {ram_start + at.result, ram_start + at.base, ram_start + at.modulus, ram_start + at.exponent,
        ram_start + at.scratch, operands.modulus.size(), operands.exponent_bits, operands.delta}) {
    ram[next++] = static_cast<uint8_t>(field);
    ram[next++] = static_cast<uint8_t>(field >> 8U);
  }
}

// Several times what the slowest method takes if every bit of the exponent is one.
int64_t cycle_limit(const Operands& operands) {
  const size_t side = operands.modulus.size() + 16;
  return static_cast<int64_t>(400 * side * side * (operands.exponent_bits + 16));
}

}  // namespace

void require_room(const AvrJob& job) {
  const avr::Chip& chip = avr::chip_named(kChip);
  const Places at(avr::Simulator(chip, job.image).free_ram_start() - chip.ram_start, job);
  if (at.end + kStackRoom > static_cast<size_t>(chip.ram_bytes())) {
    throw plugin::Skip(fmt::format(
        "the operands, the scratch and the stack need {} bytes and the {} has {}; use fewer bits or a method "
        "with less scratch",
        at.end + kStackRoom, chip.name, chip.ram_bytes()));
  }
}

AvrOutcome run_job(const AvrJob& job, uint64_t seed, avr::CallOptions options) {
  require_room(job);
  const avr::Chip& chip = avr::chip_named(kChip);
  avr::Simulator simulator(chip, job.image);
  const std::span<uint8_t> ram = simulator.ram();
  const Places at(simulator.free_ram_start() - chip.ram_start, job);
  std::mt19937_64 random(seed);
  std::ranges::generate(ram.subspan(at.power), [&] { return static_cast<uint8_t>(random()); });
  place_operands(job.operands, at, chip.ram_start, ram);
  const Bytes before(ram.begin(), ram.end());

  if (options.leaks != nullptr) {
    options.leaks->clear_marks();
    options.leaks->mark(static_cast<int>(chip.ram_start + at.exponent),
                        static_cast<int>(at.result - at.exponent));
  }
  options.cycle_limit = cycle_limit(job.operands);
  AvrOutcome outcome;
  outcome.profile = simulator.call(job.image.address_of(kAvrEntry),
                                   std::array{static_cast<uint16_t>(chip.ram_start + at.power)}, options);
  const size_t stack_start = ram.size() - static_cast<size_t>(outcome.profile.stack);
  if (stack_start < at.end) {
    throw avr::Fault(
        fmt::format("the program's {} bytes of stack ran into its scratch", outcome.profile.stack));
  }
  for (size_t index = at.power; index < stack_start; ++index) {
    if (ram[index] == before[index]) {
      continue;
    }
    if (index < at.result || index >= at.end) {
      throw avr::Fault(fmt::format("the program wrote to address {:#x}, outside its result, base and scratch",
                                   chip.ram_start + index));
    }
    outcome.scratch_bytes = index < at.scratch ? 0 : index + 1 - at.scratch;
  }
  outcome.answer = job.operands.answer_from({&ram[at.result], &ram[at.base]});
  return outcome;
}

}  // namespace mulbench::modexp
