// The Rainbow lesson: the scheme at toy size from the plain code, and its cost on the simulated chip.
#pragma once

#include "plugins/rainbow/oracle/parameters.h"
#include "plugins/rainbow/study.h"

namespace mulbench::rainbow {

// One for each chapter.
lesson::Trace trace_by_hand(const lesson::Request& request);
lesson::Trace trace_toy_signing(const lesson::Request& request);
lesson::Trace trace_toy_verifying(const lesson::Request& request);
lesson::Trace trace_field_product(const lesson::Request& request);
lesson::Trace trace_chip_run(const lesson::Request& request);
lesson::Trace trace_flash_tour(const lesson::Request& request);

}  // namespace mulbench::rainbow
