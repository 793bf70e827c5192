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

Value name_of(Operation operation);
Operation operation_at(const Point& point);
// For a point that has `bits`.
Shape shape_at(const Point& point);

// Edge cases, then random ones. They depend on the length and the seed alone, so every strategy gets the
// same.
std::vector<Operands> test_operands(int bytes, uint64_t seed);
// The same, where a square has only each `a`.
std::vector<Operands> measured_operands(Shape shape, uint64_t seed);

// Of the point's length. A point without `bits` gets the smallest multiple of `step` that holds them. Throws
// std::invalid_argument if they are longer than that, or than `most_bits`.
Operands operands_in(const nlohmann::json& input, Point& point, int64_t step, int64_t most_bits);

}  // namespace mulbench::multiprecision
