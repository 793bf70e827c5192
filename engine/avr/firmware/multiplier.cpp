#include "engine/avr/firmware/multiplier.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/avr/readings.h"
#include "engine/plugin/study.h"

namespace mulbench::avr {
namespace {

using kernels::Shape;

struct Multiplier {
  const char* name;
  const char* summary;
  Program (*generate)(Shape shape, const Chip& chip, size_t flash_bytes);
};

template <Program (*Generator)(Shape)>
Program of_any_size(Shape shape, const Chip& /*chip*/, size_t /*flash_bytes*/) {
  return Generator(shape);
}

Program hybrid(Shape shape) {
  return kernels::hybrid(shape, kernels::kMaxHybridWidth);
}

Program lazy_doubling(Shape shape) {
  return shape.is_square() ? kernels::lazy_doubling(shape.bytes) : kernels::carry_catcher(shape);
}

Program karatsuba(Shape shape) {
  return kernels::karatsuba(shape, 1);
}

constexpr auto kMultipliers = std::to_array<Multiplier>({
    {"schoolbook", "Row by row", of_any_size<kernels::schoolbook>},
    {"comba", "Column by column", of_any_size<kernels::comba>},
    {"hybrid", "Gura's blocks of six bytes", of_any_size<hybrid>},
    {"carry-catcher", "Scott's multiply and square", of_any_size<kernels::carry_catcher>},
    {"lazy-doubling", "Kim, Park and Lee's square, with carry-catcher's multiply",
     of_any_size<lazy_doubling>},
    {"operand-caching", "Hutter and Wenger's multiply, for squares too",
     of_any_size<kernels::operand_caching>},
    {"karatsuba", "One level", of_any_size<karatsuba>},
    {"tuned", "Our fastest kernels that fit the flash together", kernels::tuned},
});

size_t byte_products(Shape shape) {
  return static_cast<size_t>(shape.bytes) * shape.bytes / (shape.is_square() ? 2 : 1);
}

}  // namespace

Axis multiplier_axis(Condition applies_when) {
  Axis axis{.name = kMultiplierAxis,
            .label = "Multiplier",
            .summary = "The AVR kernels that multiply and square",
            .defaults = {"tuned"},
            .applies_when = std::move(applies_when)};
  for (const Multiplier& multiplier : kMultipliers) {
    axis.choices.push_back({multiplier.name, multiplier.summary});
  }
  return axis;
}

LinkedFirmware link_kernels(Image firmware, const Chip& chip, const std::string& multiplier,
                            const std::vector<KernelSlot>& slots) {
  const auto* chosen =
      std::ranges::find_if(kMultipliers, [&](const Multiplier& each) { return multiplier == each.name; });
  if (chosen == kMultipliers.end()) {
    throw std::invalid_argument("unknown multiplier " + multiplier);
  }
  LinkedFirmware linked{std::move(firmware), {}};
  Bytes flash = flash_of(linked.image);
  flash.resize(flash.size() + flash.size() % 2);
  size_t products_left = 0;
  for (const KernelSlot& slot : slots) {
    products_left += byte_products(slot.shape);
  }
  for (const auto& [symbol, shape] : slots) {
    // Each kernel may take its share of the flash that is left.
    const size_t room = chip.flash_bytes - std::min<size_t>(flash.size(), chip.flash_bytes);
    const Program kernel = chosen->generate(shape, chip, room * byte_products(shape) / products_left);
    products_left -= byte_products(shape);
    Bytes jump;
    encode({.op = Op::Jmp, .k = static_cast<int32_t>(flash.size() / 2)}, jump);
    std::ranges::copy(jump, flash.begin() + linked.image.address_of(symbol));
    std::ranges::copy(kernel.machine_code(), std::back_inserter(flash));
    linked.listings[symbol + ".S"] =
        kernel.assembly_source(symbol, fmt::format("{}, on {} bytes", multiplier, shape.bytes));
  }
  if (flash.size() > chip.flash_bytes) {
    throw plugin::Skip(
        fmt::format("with the {} kernels the program is {} bytes over the flash of the {}; use "
                    "multiplier=tuned",
                    multiplier, flash.size() - chip.flash_bytes, chip.name));
  }
  linked.image.flash = {{0, std::move(flash)}};
  return linked;
}

}  // namespace mulbench::avr
