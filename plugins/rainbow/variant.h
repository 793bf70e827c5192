// What a point asks for.
#pragma once

#include <array>

#include "engine/point.h"
#include "plugins/rainbow/kernels/shape.h"
#include "plugins/rainbow/reference/parameters.h"

namespace mulbench::rainbow {

inline constexpr const char* kChip = "atxmega256a3bu";

// CMakeLists.txt compiles an image for each of these.
inline constexpr Parameters kIc{40, 24, 24};
inline constexpr Parameters kSmall{12, 8, 8};

enum class Strategy : uint8_t { Subfield, FullTable, LogTable, Tuned };

// In the order of the enumerations.
inline constexpr std::array kStrategyNames{"subfield", "full-table", "log-table", "tuned"};
inline constexpr std::array kLayoutNames{"triangular", "packed", "by-monomial"};

struct Variant {
  bool signs = true;
  Strategy strategy = Strategy::Tuned;
  Parameters parameters = kIc;
  kernels::Layout layout = kernels::Layout::ByMonomial;
};

Variant variant_at(const Point& point);

}  // namespace mulbench::rainbow
