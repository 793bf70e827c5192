// The moduli that the cores take.
#pragma once

#include "engine/plugin/moduli.h"
#include "engine/point.h"
#include "plugins/modmul/integer.h"

namespace mulbench::modmul {

inline constexpr int kLeastBits = 64;
// The paper's five field sizes.
inline constexpr std::array kModulusBits{192, 224, 256, 384, 521};

using NamedModulus = plugin::NamedPrime;

// The named ones that have those lengths.
const std::vector<NamedModulus>& named_moduli();

// From a name or from hex. Throws std::invalid_argument, with a message that reads on from "modulus", unless
// it has 64 to 521 bits.
Integer modulus_from(std::string_view text);
// The same, but `random` is an odd one of the point's `bits`.
Integer modulus_at(const Point& point, uint64_t seed);

}  // namespace mulbench::modmul
