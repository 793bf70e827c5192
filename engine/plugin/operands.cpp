#include "engine/plugin/operands.h"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

#include "engine/hex.h"
#include "engine/plugin/study.h"

namespace mulbench::plugin {
namespace {

using Digits = std::span<uint8_t>;

// From 0 to bound - 1, without a division.
size_t draw_below(size_t bound, Random& random) {
  return static_cast<size_t>((random() >> 32U) * bound >> 32U);
}

uint8_t edge_byte(uint64_t choice) {
  return std::to_array<uint8_t>(
      {0, 0, 0, 1, 1, 2, 0x7f, 0x80, 0x80, 0x81, 0xfd, 0xfe, 0xfe, 0xff, 0xff, 0xff})[choice % 16];
}

void add_small(Digits integer, int amount) {
  for (size_t at = 0; at < integer.size() && amount != 0; ++at) {
    amount += integer[at];
    integer[at] = static_cast<uint8_t>(amount);
    amount >>= 8;
  }
}

// Between two runs lie up to two other bytes.
void fill_with_runs(Digits integer, Random& random) {
  const size_t longest = std::max<size_t>(2, integer.size() >> draw_below(4, random));
  const uint64_t ones_in_eight = 2 + draw_below(7, random);
  for (size_t at = 0; at < integer.size();) {
    const uint64_t choice = random();
    const size_t length = std::min(draw_below(longest, random) + 1, integer.size() - at);
    std::fill_n(&integer[at], length, choice % 8 < ones_in_eight ? 0xff : 0);
    at += length;
    for (uint64_t left = (choice >> 3U) % 3; left > 0 && at < integer.size(); --left) {
      integer[at++] = (choice & 0x100U) != 0 ? static_cast<uint8_t>(choice >> (16 * left))
                                             : edge_byte(choice >> (16 * left));
    }
  }
}

// Each word is near 0, near its top bit alone, near all ones, or uniform.
void fill_with_extreme_words(Digits integer, size_t width, Random& random) {
  for (size_t at = 0; at < integer.size(); at += width) {
    const Digits word = integer.subspan(at, std::min(width, integer.size() - at));
    const uint64_t choice = random();
    std::ranges::fill(word, 0);
    word.back() = choice % 4 == 0 ? 0x80 : 0;
    add_small(word, std::to_array({-1, -1, -1, -2, 0, 0, 1, 2})[(choice >> 2U) % 8]);
    if ((choice >> 5U) % 8 == 0) {
      fill_uniformly(word, random);
    }
  }
}

// The whole, a half or a quarter, as Karatsuba's levels take them.
Digits some_part(Digits integer, Random& random) {
  const size_t parts = size_t{1} << draw_below(3, random);
  const size_t length = integer.size() / parts;
  return length < 2 ? integer : integer.subspan(length * draw_below(parts, random), length);
}

void make_halves_alike(Digits integer, Random& random) {
  const size_t half = integer.size() / 2;
  std::ranges::copy(integer.first(half), integer.last(half).begin());
  const Digits changed = random() % 2 == 0 ? integer.first(half) : integer.last(half);
  add_small(changed.subspan(random() % 2 == 0 ? 0 : draw_below(half, random)),
            static_cast<int>(draw_below(5, random)) - 2);
}

void simplify(Operands& operands, Bytes Operands::* member, uint8_t to, int64_t& tries,
              const std::function<bool(Operands&)>& still_fails) {
  const size_t size = (operands.*member).size();
  for (size_t length = std::bit_ceil(size); length > 0; length /= 2) {
    for (size_t end = size; end > 0 && tries > 0; end -= std::min(end, length)) {
      Operands simpler = operands;
      const Digits part = Digits(simpler.*member).first(end).last(std::min(end, length));
      std::ranges::replace_if(part, [](uint8_t byte) { return byte != 0; }, to);
      if (simpler != operands && tries-- > 0 && still_fails(simpler)) {
        operands = std::move(simpler);
      }
    }
  }
}

std::string abridged(const Bytes& integer) {
  constexpr size_t kMostDigits = 2048;
  const std::string digits = hex_of_integer(integer);
  return digits.size() <= kMostDigits ? digits : fmt::format("{:.64}... ({} digits)", digits, digits.size());
}

}  // namespace

std::string Operands::to_string() const {
  return "a=" + abridged(a) + (b.empty() ? "" : " b=" + abridged(b)) +
         (modulus.empty() ? "" : " modulus=" + abridged(modulus));
}

void fill_uniformly(std::span<uint8_t> integer, Random& random) {
  uint64_t bits = 0;
  for (size_t at = 0; at < integer.size(); ++at, bits >>= 8U) {
    bits = at % 8 == 0 ? random() : bits;
    integer[at] = static_cast<uint8_t>(bits);
  }
}

void fill_with_carries(std::span<uint8_t> integer, Random& random) {
  const size_t kind = draw_below(8, random);
  if (kind < 2) {
    fill_uniformly(integer, random);
  } else if (kind < 5) {
    fill_with_runs(integer, random);
  } else if (kind == 5) {
    fill_uniformly(integer, random);
    std::ranges::transform(integer, integer.begin(), edge_byte);
  } else if (kind == 6) {
    fill_with_extreme_words(integer, size_t{2} << draw_below(3, random), random);
  } else {
    std::ranges::fill(integer, random() % 4 == 0 ? 0 : 0xff);
    fill_uniformly(integer.first(std::min(integer.size(), draw_below(4, random))), random);
    mutate(integer, random);
  }
  if (random() % 4 == 0) {
    make_halves_alike(some_part(integer, random), random);
  }
}

Bytes carry_heavy_integer(size_t bytes, Random& random) {
  Bytes integer(bytes);
  fill_with_carries(integer, random);
  return integer;
}

void mutate(std::span<uint8_t> integer, Random& random) {
  const Digits from = integer.subspan(draw_below(integer.size(), random));
  const uint64_t choice = random();
  const Digits run = from.first(1 + draw_below(std::min<size_t>(from.size(), 8), random));
  switch (choice % 8) {
    case 0:
    case 1:
      from[0] = static_cast<uint8_t>(choice >> 8U);
      break;
    case 2:
      from[0] = edge_byte(choice >> 8U);
      break;
    case 3:
    case 4:
      add_small(from, static_cast<int>((choice >> 8U) % 8 + 1) * ((choice & 0x80U) != 0 ? -1 : 1));
      break;
    case 5:
      std::ranges::fill(run, (choice & 0x80U) != 0 ? 0xff : 0);
      break;
    case 6:
      fill_uniformly(run, random);
      break;
    default:
      make_halves_alike(some_part(integer, random), random);
  }
}

void Arithmetic::check(const Operands& operands, const Bytes& result) {
  if (accepts(operands, result)) {
    return;
  }
  const Bytes right = expected(operands);
  Facts evidence{{"expected", abridged(right)}, {"result", abridged(result)}};
  for (const auto& [name, integer] :
       {std::pair{"a", &operands.a}, {"b", &operands.b}, {"modulus", &operands.modulus}}) {
    if (!integer->empty()) {
      evidence[name] = abridged(*integer);
    }
  }
  const auto byte = std::ranges::mismatch(result, right).in1 - result.begin();
  throw WrongResult(
      fmt::format("byte {} of the result differs from {}'s for {}: it is {:#04x} and should be {:#04x}", byte,
                  oracle(), operands.to_string(), result.at(byte), right.at(byte)),
      evidence);
}

Operands shrunk(Operands operands, Arithmetic& arithmetic, const std::function<bool(const Operands&)>& fails,
                int64_t tries) {
  const auto still_fails = [&](Operands& simpler) {
    arithmetic.make_valid(simpler);
    return fails(simpler);
  };
  for (const uint8_t to : {0x00, 0xff, 0x00}) {
    simplify(operands, &Operands::a, to, tries, still_fails);
    simplify(operands, &Operands::b, to, tries, still_fails);
  }
  return operands;
}

}  // namespace mulbench::plugin
