#include "engine/avr/user_probe.h"

#include <fmt/core.h>

#include "engine/avr/checked_kernel.h"
#include "engine/avr/fault.h"

namespace mulbench::avr {
namespace {

std::vector<int> every_size() {
  std::vector<int> sizes;
  for (int bytes = kByteStep; bytes <= kMaxOperandBytes; bytes += kByteStep) {
    sizes.push_back(bytes);
  }
  return sizes;
}

bool fits(const Image& image, const Chip& chip) {
  const auto end_within = [](const std::vector<Segment>& segments, size_t limit) {
    return std::ranges::all_of(
        segments, [&](const Segment& each) { return each.address + each.bytes.size() <= limit; });
  };
  return end_within(image.flash, chip.flash_bytes) &&
         end_within(image.ram, chip.ram_end - 4 * kMaxOperandBytes);
}

}  // namespace

UserProbe::UserProbe(const UserCode& code, const Chip& chip, const Bytes& modulus)
    : CodeProbe(code, every_size(), 1, modulus), chip_(chip) {}

const UserProbe::Built& UserProbe::built_for(plugin::Shape shape) {
  for (const auto& [other, built] : built_) {
    if (other == shape || (built.program && !built.program->depends_on_macros())) {
      return built;
    }
  }
  try {
    auto program = std::make_shared<UserProgram>(code(), chip_, plugin::macros_for(shape));
    return built_[shape] = {std::move(program), {}};
  } catch (const Declined& declined) {
    return built_[shape] = {nullptr, declined.what()};
  }
}

std::shared_ptr<UserProgram> UserProbe::program_for(plugin::Shape shape) {
  return built_for(shape).program;
}

std::string UserProbe::refusal_of(plugin::Shape shape) {
  return built_for(shape).refusal;
}

// The point itself will report a fault. A function that only broke the calling convention has still shown its
// size.
plugin::CodeProbe::Trial UserProbe::try_call(plugin::Shape shape, const Signature& signature,
                                             const Operands& operands, size_t told_bytes, bool guess) {
  const std::shared_ptr<UserProgram> program = program_for(shape);
  const int64_t patience = 200 * (shape.bytes + 16) * (shape.bytes + 16);  // twice what plain C takes at -O0
  std::optional<KernelRunner> runner;
  try {
    Scene scene = runner.emplace(chip_, program->image(), program->entry().address, 0, signature)
                      .lay_out(operands, 2 * operands.a.size());
    scene.told_bytes = told_bytes;
    KernelCall call = runner->run(scene, operands, {.cycle_limit = guess ? patience : kKernelCycleLimit});
    return {std::move(call.result), call.result_extent, call.read_b};
  } catch (const BrokenConvention&) {
    return {{}, runner->last_call().result_extent, runner->last_call().read_b};
  } catch (const Fault&) {
    return {};
  }
}

const Chip* chip_for(const UserCode& code) {
  if (!code.file_name.ends_with(".elf")) {
    return nullptr;
  }
  const UserProgram program(code, chips().front(), {});
  const FunctionTable& table = program.functions();
  if (table.chip == nullptr) {
    throw Fault(
        fmt::format("{} is linked for {}, whose core ({}{}) is not simulated. Link it with -mmcu=atmega128, "
                    "atmega328p, atmega2560 or atxmega256a3bu",
                    code.file_name, table.device.empty() ? "a chip" : "the " + table.device,
                    table.architecture > 100 ? "avrxmega" : "avr", table.architecture % 100));
  }
  const bool needs_room = table.chip->name == "atmega328p" && !fits(program.image(), *table.chip);
  return needs_room ? &chip_named("atmega128") : table.chip;
}

}  // namespace mulbench::avr
