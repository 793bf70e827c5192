#include "plugins/modmul/moduli.h"

#include <algorithm>
#include <random>

#include <fmt/core.h>

#include "engine/hex.h"
#include "engine/plugin/study.h"

namespace mulbench::modmul {

const std::vector<NamedModulus>& named_moduli() {
  static const std::vector<NamedModulus> kModuli = [] {
    std::vector<NamedModulus> moduli = plugin::named_primes();
    std::erase_if(moduli,
                  [](const NamedModulus& each) { return std::ranges::count(kModulusBits, each.bits) == 0; });
    return moduli;
  }();
  return kModuli;
}

Integer modulus_from(std::string_view text) {
  const plugin::Bytes modulus = plugin::modulus_named(text);
  if (const int64_t bits = hex_bit_length(hex_of_integer(modulus)); bits < kLeastBits || bits > kMaxBits) {
    throw std::invalid_argument(
        fmt::format("has {} bits, and must have {} to {}", bits, kLeastBits, kMaxBits));
  }
  return Integer::from_bytes(modulus);
}

Integer modulus_at(const Point& point, uint64_t seed) {
  if (const std::string& name = plugin::name_at(point, "modulus"); name != "random") {
    return modulus_from(name);
  }
  const int bits = static_cast<int>(plugin::integer_at(point, "bits"));
  std::mt19937_64 random(seed + bits);
  Integer modulus;
  std::ranges::generate(modulus.words, [&] { return static_cast<uint32_t>(random()); });
  return (modulus & Integer::all_ones(bits)) | Integer::power_of_two(bits - 1) | Integer::power_of_two(0);
}

}  // namespace mulbench::modmul
