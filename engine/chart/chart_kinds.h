// What the commands, the window and the builder of charts need to know of each kind.
#pragma once

#include <algorithm>
#include <array>

#include "engine/description.h"

namespace mulbench {

struct KindTraits {
  ChartKind kind;
  const char* name;   // of its button
  const char* label;  // with its mnemonic
  const char* summary;
  const char* option;
  char key;         // with Ctrl
  bool has_x_axis;  // otherwise each point is a bar or a dot of its own
};

inline constexpr std::array<KindTraits, 5> kChartKinds{
    {{ChartKind::Lines, "lines", "&Lines", "Draw lines", "--lines", '1', true},
     {ChartKind::Bars, "bars", "&Bars", "Draw bars", "--bars", '2', true},
     {ChartKind::Stacked, "stacked", "&Stacked", "Add metrics up in bars", "--stack", '5', false},
     {ChartKind::HeatMap, "heat_map", "&Heat Map", "Draw a heat map: a row for each series", "--heat-map",
      '6', true},
     {ChartKind::Scatter, "scatter", "&Trade-off",
      "Draw the trade-off with another metric, and its Pareto front", "--against", '7', false}}};

constexpr const KindTraits& traits_of(ChartKind kind) {
  return *std::ranges::find(kChartKinds, kind, &KindTraits::kind);
}

}  // namespace mulbench
