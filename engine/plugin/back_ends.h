// The back ends that a build may leave out. The GPU ones also depend on the machine: see engine/gpu/device.h.
#pragma once

#include "engine/description.h"

namespace mulbench::plugin {

enum class BackEnd : uint8_t { Avr, Rtl, Cpu };

bool is_built(BackEnd back_end);

// Throws Skip, which says how to get the back end.
[[noreturn]] void skip_without(BackEnd back_end);

// For `doctor`: `version` if the back end is built, and otherwise how to get it.
Requirement requirement_of(BackEnd back_end, const std::string& version = "built in");

}  // namespace mulbench::plugin
