#include "engine/avr/kernel_runner.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/avr/fault.h"

namespace mulbench::avr {
namespace {

// Gaps of this size move a buffer across a 256-byte boundary, where a missed carry into a pointer shows.
constexpr int kMaxGap = 256;
constexpr int kLeastGap = 2;  // so that a store just past a buffer lands in no other
constexpr size_t kNoiseChoices = 8192;
// avr-gcc passes arguments from r25 down to r8.
constexpr int kAboveArguments = 26;
constexpr int kLowestArgument = 8;

std::string place_of(int address, const Scene& scene) {
  constexpr int kNear = 16;
  for (const auto& [name, buffer] : {std::pair{"a", scene.a}, {"b", scene.b}, {"modulus", scene.modulus}}) {
    if (buffer.holds(address)) {
      return fmt::format("{}[{}]", name, address - buffer.start);
    }
  }
  const int offset = address - scene.result.start;
  return offset >= -kNear && offset < scene.result.size + kNear ? fmt::format("result[{}]", offset)
                                                                : fmt::format("address {:#x}", address);
}

}  // namespace

KernelRunner::KernelRunner(const Chip& chip, const Image& image, uint32_t entry, uint64_t seed,
                           Signature signature)
    : simulator_(chip, image),
      entry_(entry),
      signature_(std::move(signature)),
      random_(seed),
      noise_(chip.ram_end + 1 + kNoiseChoices + 2 * kMaxNoiseShift) {
  plugin::fill_uniformly(noise_, random_);
}

Scene KernelRunner::lay_out(const Operands& operands, size_t result_bytes) {
  const auto sized = [](size_t size) { return Buffer{0, static_cast<int>(size)}; };
  Scene scene{sized(result_bytes),
              sized(operands.a.size()),
              sized(operands.b.size()),
              sized(operands.modulus.size()),
              simulator_.free_ram_start(),
              random_() % kNoiseChoices,
              operands.a.size()};
  std::array buffers{&scene.result, &scene.a, &scene.b, &scene.modulus};
  int spare = simulator_.chip().ram_end - scene.end;
  for (const Buffer* buffer : buffers) {
    spare -= buffer->size + kLeastGap;
  }
  if (spare <= 0) {
    throw Fault(
        fmt::format("the operands, the result and the program's variables do not fit the RAM of the {}",
                    simulator_.chip().name));
  }
  // At least five eighths of the spare RAM are left to the stack.
  const int gaps = 1 + std::min(kMaxGap, spare / (operands.modulus.empty() ? 8 : 11));
  std::ranges::rotate(buffers, buffers.begin() + random_() % buffers.size());
  for (Buffer* buffer : buffers) {
    if (buffer->size > 0) {
      buffer->start = scene.end + kLeastGap + static_cast<int>(random_() % gaps);
      scene.end = buffer->start + buffer->size;
    }
  }
  return scene;
}

int KernelRunner::width_of(Argument argument) const {
  return argument == Argument::Inverse ? std::max(2, static_cast<int>(signature_.word_bytes)) : 2;
}

RegisterMask KernelRunner::argument_registers() const {
  RegisterMask mask = 0;
  int reg = kAboveArguments;
  for (const Argument argument : signature_.arguments) {
    reg -= width_of(argument);
    mask |= argument == Argument::Unused ? 0 : ((1U << width_of(argument)) - 1) << reg;
  }
  return mask;
}

Registers KernelRunner::registers_for(const Scene& scene, const Operands& operands) const {
  const std::span<const uint8_t> noise = noise_of(scene);
  Registers registers{.flags = static_cast<uint8_t>(noise[kStatus] & (kSumFlags | kTransfer)),
                      .rampz = static_cast<uint8_t>(simulator_.chip().has_rampz() ? noise[kIoStart] & 1 : 0)};
  std::ranges::copy(noise.first(registers.general.size()), registers.general.begin());
  registers.general[1] = 0;
  const std::array<uint64_t, 5> given{
      static_cast<uint64_t>(scene.result.start), static_cast<uint64_t>(scene.a.start),
      static_cast<uint64_t>((scene.b.size == 0 ? scene.a : scene.b).start),
      static_cast<uint64_t>(scene.modulus.start),
      signature_.has(Argument::Inverse) ? Signature::inverse_of(operands.modulus) : 0};
  int reg = kAboveArguments;
  for (const Argument argument : signature_.arguments) {
    reg -= width_of(argument);
    if (reg < kLowestArgument) {
      throw Fault("the arguments do not fit the registers");
    }
    const uint64_t value = argument < Argument::ByteCount ? given.at(static_cast<size_t>(argument))
                                                          : signature_.count_for(argument, scene.told_bytes);
    for (int byte = 0; byte < width_of(argument) && argument != Argument::Unused; ++byte) {
      registers.general[reg + byte] = static_cast<uint8_t>(value >> (8 * byte));
    }
  }
  return registers;
}

KernelCall KernelRunner::run(const Bytes& a, const Bytes& b, size_t result_bytes,
                             const CallOptions& options) {
  const Operands operands{a, b};
  return run(lay_out(operands, result_bytes), operands, options);
}

KernelCall KernelRunner::run(const Scene& scene, const Operands& operands, CallOptions options) {
  const Chip& chip = simulator_.chip();
  const auto from = [&](int address) {
    return simulator_.ram().subspan(std::max(address - chip.ram_start, 0));
  };
  const std::span<uint8_t> unused = from(simulator_.free_ram_start());
  std::ranges::copy(noise_of(scene).subspan(simulator_.free_ram_start(), unused.size()), unused.begin());
  std::ranges::copy(operands.a, from(scene.a.start).begin());
  std::ranges::copy(operands.b, from(scene.b.start).begin());
  std::ranges::copy(operands.modulus, from(scene.modulus.start).begin());

  call_ = {};
  options.guard = [&](const Access& access) { guard(scene, access); };
  const Profile profile = simulator_.call_with(entry_, registers_for(scene, operands), options);
  if (chip.ram_end + 1 - profile.stack < scene.end) {
    throw Fault(fmt::format("the function's {} bytes of stack ran into its operands", profile.stack));
  }
  cycles_varied_ = cycles_varied_ || previous_cycles_.value_or(profile.cycles) != profile.cycles;
  previous_cycles_ = profile.cycles;
  const std::span<uint8_t> result = from(scene.result.start).first(scene.result.size);
  return {Bytes(result.begin(), result.end()), profile, call_.result_extent, call_.read_b};
}

void KernelRunner::guard(const Scene& scene, const Access& access) {
  const auto target = static_cast<int>(access.target);
  if (access.decoded.form->kind == Kind::Loads) {
    call_.read_b = call_.read_b || scene.b.holds(target);
    return;
  }
  if (scene.result.holds(target)) {
    call_.result_extent = std::max<size_t>(call_.result_extent, target + 1 - scene.result.start);
    return;
  }
  const int stack = access.data[kStackPointer] | access.data[kStackPointer + 1] << 8U;
  // Code that names a peripheral's address, as to raise a pin for an oscilloscope, means it.
  const int lowest = access.decoded.form->pointer == 0 ? 0 : simulator_.chip().ram_start;
  if (target > stack || (target >= lowest && target < simulator_.free_ram_start())) {
    return;
  }
  const std::string place = place_of(target, scene);
  const bool near_stack = place.starts_with("address") && target >= scene.end && stack - target < kMaxGap;
  blame(
      access.decoded.instruction, access.address,
      near_stack
          ? fmt::format("writes {}, {} bytes below the stack pointer, where an interrupt would overwrite it",
                        place, stack - target)
          : fmt::format("writes {}, outside the result's {} bytes and the stack", place, scene.result.size));
}

}  // namespace mulbench::avr
