// The X25519 lesson. It watches the CPU strategies, and the GPU kernels' source compiled for the host.
#pragma once

#include "engine/lesson/outline.h"
#include "engine/lesson/request.h"
#include "engine/lesson/trace.h"

namespace mulbench::x25519 {

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

}  // namespace mulbench::x25519
