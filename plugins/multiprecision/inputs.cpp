#include "plugins/multiprecision/inputs.h"

#include <algorithm>
#include <array>
#include <random>

namespace mulbench::multiprecision {
namespace {

constexpr int kRandomRounds = 4;  // each gives three inputs

Bytes halves(int bytes, uint8_t low, uint8_t high) {
  Bytes integer(bytes, high);
  std::fill_n(integer.begin(), bytes / 2, low);
  return integer;
}

}  // namespace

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

}  // namespace mulbench::multiprecision
