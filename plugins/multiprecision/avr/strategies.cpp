#include "plugins/multiprecision/avr/strategies.h"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

#include "engine/plugin/study.h"
#include "engine/suggest.h"
#include "engine/support/lists.h"
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {
namespace {

namespace kernels = avr::kernels;
using avr::Chip;
using avr::Program;

template <Program (*Generator)(Shape)>
Program from_shape(Shape shape, const Point& /*point*/, const Chip& /*chip*/) {
  return Generator(shape);
}

Program hybrid(Shape shape, const Point& point, const Chip& /*chip*/) {
  return kernels::hybrid(shape, static_cast<int>(plugin::integer_at(point, "block_width")));
}

Program lazy_doubling(Shape shape, const Point& /*point*/, const Chip& /*chip*/) {
  if (!shape.is_square()) {
    throw plugin::Skip("lazy-doubling only squares: use operation=square");
  }
  return kernels::lazy_doubling(shape.bytes);
}

Program karatsuba(Shape shape, const Point& point, const Chip& /*chip*/) {
  const auto levels = static_cast<int>(plugin::integer_at(point, "levels"));
  if (const int most = std::countr_zero(static_cast<unsigned>(shape.bytes)); levels > most) {
    throw plugin::Skip(
        fmt::format("{} bytes cannot be halved {} times: use levels={} or fewer", shape.bytes, levels, most));
  }
  return kernels::karatsuba(shape, levels);
}

Program tuned(Shape shape, const Point& /*point*/, const Chip& chip) {
  return kernels::tuned(shape, chip);
}

Program compact(Shape shape, const Point& point, const Chip& chip) {
  const auto limit = static_cast<size_t>(plugin::integer_at(point, kFlashLimitAxis));
  Program program = kernels::tuned(shape, chip, std::min<size_t>(limit, chip.flash_bytes));
  if (const size_t smallest = program.machine_code().size(); smallest > limit) {
    throw plugin::Skip(
        fmt::format("the smallest kernel takes {0} bytes: use flash_limit={0} or more", smallest));
  }
  return program;
}

constexpr auto kStrategies = std::to_array<Strategy>({
    {"schoolbook", "Row by row, with the sum in memory. Squares as a general product.",
     from_shape<kernels::schoolbook>},
    {"comba", "Column by column. A square adds each cross product twice.", from_shape<kernels::comba>},
    {"hybrid", "Gura: columns of blocks, rows within a block. Squares as a general product.", hybrid},
    {"carry-catcher",
     "Scott: hybrid with registers that count the carries. A square adds each cross product twice.",
     from_shape<kernels::carry_catcher>, true},
    {"lazy-doubling", "Kim, Park and Lee: adds each cross product once and doubles the sum. Squares only.",
     lazy_doubling, true},
    {"operand-caching",
     "Hutter and Wenger: column by column, with 10 bytes of each operand in registers. Squares as a general "
     "product.",
     from_shape<kernels::operand_caching>},
    {"karatsuba", "Three half-size products or squares in place of four, with no branches.", karatsuba},
    {"tuned", "Our fastest constant-time kernel for the size and the chip.", tuned},
    {"compact", "Our fastest constant-time kernel within a flash limit. Small ones call and loop.", compact},
});

template <Program (*Generator)(int, const Chip&)>
Program from_size(Shape shape, const Point& /*point*/, const Chip& chip) {
  return Generator(shape.bytes, chip);
}

constexpr auto kMontgomeryStrategies = std::to_array<Strategy>({
    {"sos", "Montgomery: the whole product, and then the reduction, each row by row.",
     from_size<kernels::sos>},
    {"cios", "Montgomery: a row of the product and a row of the reduction, in turns.",
     from_size<kernels::cios>},
    {"fips", "Montgomery: the product and the reduction together, column by column.",
     from_size<kernels::fips>},
    {"tuned", "Our fastest product, and a reduction in strips.", from_size<kernels::tuned_montgomery>},
});

}  // namespace

std::span<const Strategy> strategies(Operation operation) {
  return operation == Operation::Montgomery ? std::span<const Strategy>(kMontgomeryStrategies) : kStrategies;
}

std::vector<Choice> avr_strategies(Operation operation) {
  std::vector<Choice> choices;
  for (const Strategy& each : strategies(operation)) {
    choices.push_back({each.name, each.summary});
  }
  return choices;
}

Kernel generate_kernel(const Point& point, const Chip& chip) {
  const std::string& name = plugin::name_at(point, kStrategyAxis);
  const Shape shape = shape_at(point);
  const std::span<const Strategy> all = strategies(shape.operation);
  const auto strategy = std::ranges::find(all, name, &Strategy::name);
  if (strategy == all.end()) {
    throw plugin::Skip(fmt::format("{} has no {} on an AVR: use {}", name,
                                   shape.has_modulus() ? "Montgomery product" : "plain product",
                                   joined(names_of(all, &Strategy::name), ", ")));
  }
  return {&*strategy, shape, strategy->generate(shape, point, chip)};
}

}  // namespace mulbench::multiprecision
