#include "plugins/modmul/moduli.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/hex.h"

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
  if (const int64_t bits = hex_bit_length(hex_of_integer(modulus));
      std::ranges::count(kModulusBits, bits) == 0) {
    throw std::invalid_argument(
        fmt::format("has {} bits. The lengths that work: {}", bits, fmt::join(kModulusBits, ", ")));
  }
  return Integer::from_bytes(modulus);
}

}  // namespace mulbench::modmul
