// The moduli that the cores take.
#pragma once

#include "plugins/modmul/integer.h"

namespace mulbench::modmul {

// The paper's five field sizes.
inline constexpr std::array kModulusBits{192, 224, 256, 384, 521};

// The prime of a standard curve.
struct NamedModulus {
  std::string name;
  std::string summary;
  std::string openssl_curve;
};

const std::vector<NamedModulus>& named_moduli();

// From a name or from hex. Throws std::invalid_argument, with a message that reads on from "modulus", unless
// it has one of the five lengths.
Integer modulus_from(std::string_view text);

}  // namespace mulbench::modmul
