// The files of an Arduino sketch that checks and times one kernel on a board.
#pragma once

#include <map>

#include "engine/description.h"
#include "engine/signature.h"

namespace mulbench::multiprecision {

// What the sketch calls.
inline constexpr const char* kKernelSymbol = "mulbench_kernel";

struct SketchKernel {
  std::vector<std::string> assemblies;  // files, of which one defines kKernelSymbol
  size_t flash_bytes = 0;
  Signature signature = {};
};

// The inputs are those that a run with the seed has. Throws std::runtime_error if the chip cannot take it.
std::map<std::string, std::string> sketch_files(const StudyDescription& study, const Point& point,
                                                uint64_t seed, const SketchKernel& kernel);

}  // namespace mulbench::multiprecision
