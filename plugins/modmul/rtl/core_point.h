// Measures one core on one modulus.
#pragma once

#include "engine/plugin/study.h"

namespace mulbench::modmul {

inline constexpr const char* kYosysRemedy = "install the package yosys";

std::unique_ptr<plugin::OpenPoint> open_core(const Point& point, const plugin::OpenOptions& options);

}  // namespace mulbench::modmul
