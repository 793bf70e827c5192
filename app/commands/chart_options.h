// The options with which `export` says what to draw.
#pragma once

#include "app/commands/parser_fwd.h"
#include "app/lab/graphics.h"
#include "engine/chart/chart_arguments.h"

namespace mulbench {

struct ChartOptions {
  ChartSpec spec;                     // an empty name means the default
  std::vector<std::string> baseline;  // AXIS=VALUE
  std::vector<std::string> only;      // AXIS=VALUES
  std::vector<std::string> overlays;  // runs
  SeriesArguments series;
  std::string preset;
  std::optional<ChartKind> kind;
  std::optional<bool> log_scale;
  std::optional<bool> show_peers;
  PictureOptions picture;
};

void add_chart_options(CLI::App& to, ChartOptions& options);

}  // namespace mulbench
