// The moduli that the cores take.
#pragma once

#include "engine/plugin/moduli.h"
#include "plugins/modmul/integer.h"

namespace mulbench::modmul {

// The paper's five field sizes.
inline constexpr std::array kModulusBits{192, 224, 256, 384, 521};

using NamedModulus = plugin::NamedPrime;

// Those of the five lengths.
const std::vector<NamedModulus>& named_moduli();

// From a name or from hex. Throws std::invalid_argument, with a message that reads on from "modulus", unless
// it has one of the five lengths.
Integer modulus_from(std::string_view text);

}  // namespace mulbench::modmul
