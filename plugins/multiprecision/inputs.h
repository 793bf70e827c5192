// Little-endian integers: the inputs that a point is measured on, and those of `eval`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/plugin/product.h"
#include "engine/point.h"

namespace mulbench::multiprecision {

using plugin::Bytes;
using plugin::Operands;
using plugin::Operation;
using plugin::Shape;

inline constexpr const char* kModulusAxis = "modulus";
inline constexpr const char* kLanesAxis = "lanes";
inline constexpr const char* kFlashLimitAxis = "flash_limit";
inline constexpr int64_t kMaxFlashLimit = 262144;

Value name_of(Operation operation);
Operation operation_at(const Point& point);
// For a point that has `bits`.
Shape shape_at(const Point& point);
// Empty if the point has none, or a random one. Throws plugin::Skip if it is even, or longer than any `bits`.
Bytes modulus_at(const Point& point);

// Edge cases, then random ones. They depend on the length and the seed alone, so every strategy gets the
// same.
std::vector<Operands> test_operands(int bytes, uint64_t seed);
// The same for a shape: a square has only each `a`, and Montgomery's product has them below its modulus.
std::vector<Operands> measured_operands(Shape shape, uint64_t seed, const Bytes& modulus = {});

// Of the point's length. A point without `bits` gets the smallest multiple of `step` that holds them. Throws
// std::invalid_argument if they are longer than that or than `most_bits`, or do not suit Montgomery's
// product.
Operands operands_in(const nlohmann::json& input, Point& point, int64_t step, int64_t most_bits);

}  // namespace mulbench::multiprecision
