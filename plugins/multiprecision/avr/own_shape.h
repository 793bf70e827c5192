// Finds out what a user's kernel computes, by running it once with room to spare.
#pragma once

#include "engine/avr/kernels/kernels.h"
#include "engine/avr/user_program.h"
#include "engine/point.h"

namespace mulbench::multiprecision {

using avr::kernels::Shape;

// For a point that has `bits`.
Shape shape_at(const Point& point);

// What source is told about its point.
std::vector<std::string> macros_for(Shape shape);

struct Behaviour {
  Shape shape;         // from how much of the result it writes, and whether it reads b
  bool right = false;  // as a kernel of that shape
};

// The kernel is told that its operands have `bytes`. Empty if it does not return or writes nothing.
std::optional<Behaviour> observe(const avr::UserProgram& program, const avr::Chip& chip, int bytes);

// The target, operation and sizes that the code is limited to, given the sizes that run by default. Throws
// avr::Fault if it builds for none.
Condition made_for(const UserCode& code, const Point& point, const std::vector<Value>& default_bits);

}  // namespace mulbench::multiprecision
