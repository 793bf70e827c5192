// The inputs that a point is checked on, and their text form.
#pragma once

#include "engine/plugin/operands.h"
#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

// 0, 1, values at and around p, 2^255, 2p and 2^256 - 1, and values that fill or just pass a limb of any
// layout.
std::vector<Element> edge_elements();

// `count` inputs that depend on the seed alone: edge cases in turn with random ones.
std::vector<Input> field_inputs(size_t count, uint64_t seed);
// The same. Every u is on the curve, so that every strategy can take them.
std::vector<Input> scalar_inputs(size_t count, uint64_t seed);

// The same with no edge cases, on which a strategy whose time depends on the key would look too fast.
std::vector<Input> typical_scalar_inputs(size_t count, uint64_t seed);

// For the deep checks. The factors are full of carries, or are chosen so that their product is one of the
// edges.
Input carry_heavy_factors(plugin::Random& random);
// Its u is on the curve.
Input carry_heavy_key_and_point(plugin::Random& random);

Element element_of(std::span<const uint8_t> bytes);

// RFC 7748's form: 64 digits, the low byte first. Both parsers throw std::invalid_argument.
std::string to_rfc_hex(const Element& element);
Element from_rfc_hex(std::string_view text);

// An integer: big-endian, lowercase and without leading zeros. The parser takes either case and a 0x.
std::string to_integer_hex(const Element& element);
Element from_integer_hex(std::string_view text);

}  // namespace mulbench::x25519
