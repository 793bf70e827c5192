// A figure as source for pgfplots, with its data, so that a paper sets it in its own fonts.
#pragma once

#include "app/ui/chart/sheet.h"

namespace mulbench::ui {

// Writes down what the sheet has laid out. A wide figure takes both columns. Throws InputError if TeX could
// not hold the points.
std::string to_pgfplots(const Sheet& sheet, bool is_wide);

}  // namespace mulbench::ui
