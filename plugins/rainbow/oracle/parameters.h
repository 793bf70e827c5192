// Everything in this folder is plain host code for any parameters. It shares nothing with the code measured.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace mulbench::rainbow {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

inline constexpr size_t kSeedBytes = 32;
inline constexpr size_t kSaltBytes = 16;

constexpr size_t pairs_of(size_t variables) {
  return variables * (variables + 1) / 2;
}

// Two layers over GF(256): the paper's (v1, o1, o2).
struct Parameters {
  size_t vinegar = 0;
  size_t first_oil = 0;
  size_t second_oil = 0;

  [[nodiscard]] constexpr size_t equations() const { return first_oil + second_oil; }
  [[nodiscard]] constexpr size_t variables() const { return vinegar + equations(); }
  // Linear, quadratic and constant.
  [[nodiscard]] constexpr size_t monomials() const { return variables() + pairs_of(variables()) + 1; }
  // The last byte is the length of the salt.
  [[nodiscard]] constexpr size_t public_key_bytes() const { return monomials() * equations() + 1; }
  [[nodiscard]] constexpr size_t signature_bytes() const { return variables() + kSaltBytes; }

  bool operator==(const Parameters&) const = default;
};

}  // namespace mulbench::rainbow
