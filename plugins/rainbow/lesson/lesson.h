// The Rainbow lesson: the scheme at toy size from the plain code, and its cost on the simulated chip.
#pragma once

#include "engine/lesson/protocol.h"
#include "plugins/rainbow/reference/parameters.h"

namespace mulbench::rainbow {

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

// One for each chapter.
lesson::Trace trace_toy_signing(const lesson::Request& request);
lesson::Trace trace_toy_verifying(const lesson::Request& request);
lesson::Trace trace_field_product(const lesson::Request& request);
lesson::Trace trace_chip_run(const lesson::Request& request);
lesson::Trace trace_flash_tour(const lesson::Request& request);

}  // namespace mulbench::rainbow
