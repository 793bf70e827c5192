#include "plugins/multiprecision/inputs.h"

#include <algorithm>
#include <array>
#include <random>

#include <fmt/core.h>

#include "engine/hex.h"
#include "engine/json.h"
#include "engine/plugin/moduli.h"
#include "engine/plugin/study.h"
#include "engine/support/lists.h"

namespace mulbench::multiprecision {
namespace {

constexpr std::array<std::string_view, 3> kOperationNames{"square", "multiply", "montgomery"};
constexpr const char* kEvenModulus =
    "the modulus is even, so 2^bits has no inverse: Montgomery's product needs an odd one";
constexpr int kRandomRounds = 4;  // each gives three inputs

Bytes halves(int bytes, uint8_t low, uint8_t high) {
  Bytes integer(bytes, high);
  std::fill_n(integer.begin(), bytes / 2, low);
  return integer;
}

void require_montgomery(const Operands& operands) {
  if (operands.modulus.front() % 2 == 0) {
    throw std::invalid_argument(kEvenModulus);
  }
  for (const auto& [name, integer] : {std::pair{"a", &operands.a}, {"b", &operands.b}}) {
    if (!std::lexicographical_compare(integer->rbegin(), integer->rend(), operands.modulus.rbegin(),
                                      operands.modulus.rend())) {
      throw std::invalid_argument(fmt::format("{} is not below the modulus", name));
    }
  }
}

}  // namespace

Value name_of(Operation operation) {
  return std::string(kOperationNames.at(static_cast<size_t>(operation)));
}

Operation operation_at(const Point& point) {
  return static_cast<Operation>(index_of(kOperationNames, plugin::name_at(point, "operation")));
}

Shape shape_at(const Point& point) {
  return {operation_at(point), static_cast<int>(plugin::integer_at(point, "bits") / 8)};
}

Bytes modulus_at(const Point& point) {
  if (!point.contains(kModulusAxis) || plugin::name_at(point, kModulusAxis) == "random") {
    return {};
  }
  Bytes modulus = plugin::modulus_named(plugin::name_at(point, kModulusAxis));
  if (modulus.empty() || modulus.front() % 2 == 0) {
    throw plugin::Skip(kEvenModulus);
  }
  if (point.contains("bits") && std::ssize(modulus) > shape_at(point).bytes) {
    throw plugin::Skip(
        fmt::format("the modulus does not fit: use bits={} or more", (modulus.size() + 3) / 4 * 32));
  }
  return modulus;
}

// Only the generator's raw output is used: the standard distributions differ between libraries.
std::vector<Operands> test_operands(int bytes, uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto drawn_from = [&](auto next_byte) {
    Bytes integer(bytes);
    std::ranges::generate(integer, next_byte);
    return integer;
  };
  const auto any_byte = [&] { return static_cast<uint8_t>(random()); };
  const auto edge_byte = [&] {
    return std::to_array<uint8_t>({0, 1, 0x7f, 0x80, 0xfe, 0xff, 0xff, 0xff})[random() % 8];
  };
  const auto mostly_ones = [&] { return random() % bytes < 2 ? any_byte() : uint8_t{0xff}; };

  const Bytes zero(bytes, 0);
  const Bytes ones(bytes, 0xff);
  const Bytes low_half = halves(bytes, 0xff, 0);
  const Bytes high_half = halves(bytes, 0, 0xff);
  Bytes one = zero;
  one.front() = 1;
  Bytes top_bit = zero;
  top_bit.back() = 0x80;
  Bytes almost_ones = ones;
  almost_ones.front() = 0xfe;

  // The halves give Karatsuba's differences each pair of signs.
  std::vector<Operands> inputs{{zero, ones},           {one, ones},         {ones, ones},
                               {top_bit, top_bit},     {almost_ones, ones}, {low_half, high_half},
                               {high_half, high_half}, {low_half, low_half}};
  for (int round = 0; round < kRandomRounds; ++round) {
    inputs.push_back({drawn_from(edge_byte), drawn_from(edge_byte)});
    inputs.push_back({drawn_from(mostly_ones), drawn_from(mostly_ones)});
    inputs.push_back({drawn_from(any_byte), drawn_from(any_byte)});
  }
  return inputs;
}

std::vector<Operands> measured_operands(Shape shape, uint64_t seed, const Bytes& modulus) {
  std::vector<Operands> inputs = test_operands(shape.bytes, seed);
  plugin::Product product(shape, modulus);
  plugin::Random random(seed);
  for (size_t index = 0; index < inputs.size(); ++index) {
    inputs[index].b.resize(shape.is_square() ? 0 : shape.bytes);
    if (shape.has_modulus()) {
      inputs[index] = index % 3 == 2 ? product.draw_uniformly(random) : product.draw(random);
    }
  }
  if (shape.has_modulus()) {
    product.need_subtraction(inputs.at(2));
  }
  return inputs;
}

Operands operands_in(const Json& input, Point& point, int64_t step, int64_t most_bits) {
  const Shape kind{operation_at(point)};
  Operands operands{plugin::operand_in(input, "a", integer_from_hex),
                    kind.is_square() ? Bytes{} : plugin::operand_in(input, "b", integer_from_hex)};
  if (kind.has_modulus()) {
    operands.modulus = input.contains(kModulusAxis) ? Bytes{} : modulus_at(point);
    operands.modulus = operands.modulus.empty()
                           ? plugin::operand_in(input, kModulusAxis, plugin::modulus_named)
                           : operands.modulus;
  }
  // Montgomery's product depends on the size, so only the modulus sets that.
  const size_t longest = std::max<size_t>(
      kind.has_modulus() ? operands.modulus.size() : std::max(operands.a.size(), operands.b.size()), 1);
  point.try_emplace("bits",
                    std::min((8 * static_cast<int64_t>(longest) + step - 1) / step * step, most_bits));
  const int64_t bits = plugin::integer_at(point, "bits");
  for (const auto& [name, integer] :
       {std::pair{"the modulus", &operands.modulus}, {"a", &operands.a}, {"b", &operands.b}}) {
    if (8 * std::ssize(*integer) > bits) {
      throw std::invalid_argument(kind.has_modulus() && integer != &operands.modulus
                                      ? fmt::format("{} is not below the modulus", name)
                                      : fmt::format("{} does not fit in {} bits", name, bits));
    }
  }
  operands.a.resize(bits / 8);
  operands.b.resize(kind.is_square() ? 0 : bits / 8);
  if (kind.has_modulus()) {
    operands.modulus.resize(bits / 8);
    require_montgomery(operands);
  }
  return operands;
}

}  // namespace mulbench::multiprecision
