// A function for each chapter, and what they share.
#pragma once

#include "engine/lesson/recorder.h"
#include "engine/lesson/request.h"
#include "plugins/x25519/checked_batch.h"

namespace mulbench::x25519 {

lesson::Trace trace_small_curve(const lesson::Request& request);
lesson::Trace trace_exchange(const lesson::Request& request);
lesson::Trace trace_ladder(const lesson::Request& request);
lesson::Trace trace_leak(const lesson::Request& request);
lesson::Trace trace_step(const lesson::Request& request);
lesson::Trace trace_field_product(const lesson::Request& request);

// From the operands that `eval` has for the operation.
Input input_of(const lesson::Request& request, Operation operation);

// The study's point for one operation of this strategy, with the request's inversion where that applies.
Point host_point(const std::string& strategy, const Point& settings = {});
Point gpu_point(const std::string& strategy, Operation operation);

// Throws plugin::WrongResult unless the oracle accepts the result.
lesson::Trace finish_checked(lesson::Recorder& lesson, const Point& point, const Input& input,
                             const Element& result);

// Eight rows of 32 bits. Bit 255 is cell 0.
lesson::View key_grid(std::string title, lesson::Area area);

}  // namespace mulbench::x25519
