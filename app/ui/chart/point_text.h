#pragma once

#include <QString>

#include "app/ui/chart/marks.h"

namespace mulbench::ui {

// The mark's series, value, origin and source, as HTML. `runs` are those that the chart was built from.
QString describe(const ChartData& data, const Mark& mark, std::span<const Run* const> runs);

}  // namespace mulbench::ui
