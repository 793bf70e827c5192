// The options with which `export` says what to draw.
#pragma once

#include "app/commands/parser_fwd.h"
#include "app/graphics.h"

namespace mulbench {

struct ChartOptions {
  ChartSpec spec;                     // an empty name means the default
  std::vector<std::string> baseline;  // AXIS=VALUE
  bool bars = false;
  bool lines = false;
  PictureOptions picture;
};

void add_chart_options(CLI::App& to, ChartOptions& options);

}  // namespace mulbench
