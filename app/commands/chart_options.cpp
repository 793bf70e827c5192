#include "app/commands/chart_options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace mulbench {

void add_chart_options(CLI::App& to, ChartOptions& options) {
  to.add_option("--metric", options.spec.metric, "The metric to chart");
  to.add_option("--x", options.spec.x_axis, "The axis along x");
  to.add_option("--series", options.spec.series_axis, "The axis that gives the colours");
  to.add_option("--with", options.overlays, "Lay another run over it; may be repeated")
      ->type_name("RUN")
      ->allow_extra_args(false);
  to.add_flag_callback(
        "--lines", [&options] { options.kind = ChartKind::Lines; }, "Draw lines")
      ->excludes(to.add_flag_callback("--bars", [&options] { options.kind = ChartKind::Bars; }, "Draw bars"));
  to.add_option("--relative", options.baseline, "Divide by the point with this value; may be repeated")
      ->type_name("AXIS=VALUE")
      ->allow_extra_args(false);
  to.add_flag("--log", options.spec.log_scale, "Use a log scale");
  to.add_flag("--peers", options.spec.show_peers, "Show the peers");
  to.add_flag_callback(
      "--no-paper", [&options] { options.spec.show_published = false; }, "Hide the papers' figures");
  to.add_flag("--dark", options.picture.dark, "Use the dark theme");
  to.add_option("--width", options.picture.width, "In points")
      ->check(CLI::Range(500, 4000))
      ->capture_default_str();
  to.add_option("--height", options.picture.height, "In points")
      ->check(CLI::Range(350, 4000))
      ->capture_default_str();
}

}  // namespace mulbench
