#include "plugins/multiprecision/inputs.h"

#include <algorithm>
#include <array>
#include <random>

#include <fmt/core.h>

#include "engine/hex.h"
#include "engine/json.h"
#include "engine/plugin/study.h"
#include "engine/support/lists.h"

namespace mulbench::multiprecision {
namespace {

constexpr std::array<std::string_view, 2> kOperationNames{"square", "multiply"};
constexpr int kRandomRounds = 4;  // each gives three inputs

Bytes halves(int bytes, uint8_t low, uint8_t high) {
  Bytes integer(bytes, high);
  std::fill_n(integer.begin(), bytes / 2, low);
  return integer;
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

std::vector<Operands> measured_operands(Shape shape, uint64_t seed) {
  std::vector<Operands> inputs = test_operands(shape.bytes, seed);
  for (Operands& input : inputs) {
    input.b.resize(shape.is_square() ? 0 : shape.bytes);
  }
  return inputs;
}

Operands operands_in(const Json& input, Point& point, int64_t step, int64_t most_bits) {
  const bool square = operation_at(point) == Operation::Square;
  Operands operands{plugin::operand_in(input, "a", integer_from_hex),
                    square ? Bytes{} : plugin::operand_in(input, "b", integer_from_hex)};
  const auto needed = static_cast<int64_t>(8 * std::max({operands.a.size(), operands.b.size(), size_t{1}}));
  point.try_emplace("bits", std::min((needed + step - 1) / step * step, most_bits));
  const int64_t bits = plugin::integer_at(point, "bits");
  if (needed > bits) {
    throw std::invalid_argument(
        fmt::format("{} does not fit in {} bits", operands.a.size() >= operands.b.size() ? "a" : "b", bits));
  }
  operands.a.resize(bits / 8);
  operands.b.resize(square ? 0 : bits / 8);
  return operands;
}

}  // namespace mulbench::multiprecision
