// The Modular exponentiation lesson. It runs the study's own methods on 8-bit digits, and watches them.
#pragma once

#include "engine/lesson/outline.h"
#include "engine/lesson/request.h"
#include "engine/lesson/trace.h"

namespace mulbench::modexp {

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

}  // namespace mulbench::modexp
