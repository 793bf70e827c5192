#include "app/commands/chart_options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "engine/chart/chart_kinds.h"

namespace mulbench {
namespace {

using Text = const std::string&;

// For a picture that will be printed, unless the user says otherwise.
constexpr int kColumnDpi = 600;

void add_list(CLI::App& to, Text name, std::vector<std::string>& list, Text type, Text summary) {
  to.add_option(name, list, summary + "; may be repeated")->type_name(type)->allow_extra_args(false);
}

template <typename Setting, typename Choice>
CLI::Option* add_switch(CLI::App& to, Text name, Setting& setting, Choice choice, Text summary) {
  return to.add_flag_callback(name, [&setting, choice] { setting = choice; }, summary);
}

void add_kinds(CLI::App& to, ChartOptions& options) {
  std::vector<CLI::Option*> kinds;
  for (const KindTraits& traits : kChartKinds) {
    if (traits.has_x_axis) {
      kinds.push_back(add_switch(to, traits.option, options.kind, traits.kind, traits.summary));
    } else if (traits.kind == ChartKind::Stacked) {
      kinds.push_back(to.add_option(traits.option, options.spec.parts, traits.summary)
                          ->type_name("METRIC,...")
                          ->delimiter(',')
                          ->allow_extra_args(false));
    } else {
      kinds.push_back(
          to.add_option(traits.option, options.spec.x_metric, traits.summary)->type_name("METRIC"));
    }
  }
  for (size_t one = 0; one < kinds.size(); ++one) {
    for (size_t other = 0; other < one; ++other) {
      kinds[one]->excludes(kinds[other]);
    }
  }
}

void add_range(CLI::App& to, Text name, std::optional<Interval>& range, Text summary) {
  to.add_option_function<std::string>(
        name, [&range](Text text) { range = parse_range(text); }, summary)
      ->type_name("LOW..HIGH");
}

void add_edit_options(CLI::App& to, ChartOptions& options) {
  ChartEdits& edits = options.spec.edits;
  const auto add_words = [&](Text name, std::optional<std::string>& words, Text summary) {
    to.add_option_function<std::string>(
          name, [&words](Text text) { words = text; }, summary)
        ->type_name("TEXT");
  };
  add_words("--title", edits.title, "The figure's title");
  add_words("--x-label", edits.x_label, "The label across the picture");
  add_words("--y-label", edits.y_label, "The label up the picture");
  add_words("--caption", edits.caption, "A caption under the figure");
  to.add_option("--legend", edits.legend, "Where the legend goes")
      ->type_name("PLACE")
      ->check(CLI::IsMember(std::vector<std::string>(kLegendPlaces.begin(), kLegendPlaces.end())));
  to.add_flag("--values,!--no-values", edits.bar_values,
              "Show each bar's value, as is usual, or leave it out");
  add_list(to, "--rename", options.series.renames, "SERIES=NAME", "Give a series another name");
  add_list(to, "--style", options.series.styles, "SERIES=STYLE,...",
           "Set its colour, marker or line, as in tuned=#d55e00,square,dashed");
  add_list(to, "--order", options.series.order, "SERIES,...", "Put these series first");
}

void add_picture_options(CLI::App& to, PictureOptions& picture) {
  CLI::Option* dark = to.add_flag("--dark", picture.dark, "Use the dark theme");
  to.add_flag("--grey,--gray", picture.grey, "Use black, white and greys")->excludes(dark);
  add_switch(to, "--no-notes", picture.notes, false,
             "Leave out the notes, for a figure with its own caption");
  CLI::Option* width = to.add_option("--width", picture.width, "In points")
                           ->check(CLI::Range(500, 4000))
                           ->capture_default_str();
  CLI::Option* height = to.add_option("--height", picture.height, "In points")
                            ->check(CLI::Range(350, 4000))
                            ->capture_default_str();
  const CLI::Option* dpi = to.add_option("--dpi", picture.dpi, "Of a PNG (default 144, or 600 for a column)")
                               ->check(CLI::Range(36, 2400));
  const auto set_size = [&picture, dpi](Text size) {
    if (size != "screen") {
      picture.size = size == "single" ? PictureSize::SingleColumn : PictureSize::DoubleColumn;
      picture.dpi = dpi->empty() ? kColumnDpi : picture.dpi;
    }
  };
  to.add_option_function<std::string>("--size", set_size,
                                      "For a screen, or for one or both columns of a paper")
      ->check(CLI::IsMember({"screen", "single", "double"}))
      ->excludes(width)
      ->excludes(height);
}

}  // namespace

void add_chart_options(CLI::App& to, ChartOptions& options) {
  add_list(to, "--with", options.overlays, "RUN", "Lay another run over it");
  to.add_option("--chart", options.preset, "Start from one of the study's named charts")->type_name("NAME");
  to.add_option("--metric", options.spec.metric, "The metric to chart");
  to.add_option("--beside", options.spec.beside, "Add a panel for another metric in the same unit")
      ->type_name("METRIC");
  to.add_option("--claim", options.spec.claim, "Start from the chart of a paper's claim")
      ->type_name("NAME")
      ->excludes("--chart");
  to.add_option("--x", options.spec.x_axis, "The axis along x");
  to.add_option("--series", options.spec.series_axis, "The axis that gives the colours");
  add_kinds(to, options);
  add_list(to, "--relative", options.baseline, "AXIS=VALUE",
           "Divide by the point with this value, or by run=ID");
  add_list(to, "--only", options.only, "AXIS=VALUES", "Keep the chart to these values");
  add_list(to, "--hide", options.spec.hidden, "SERIES", "Leave out a series, by its name in the legend");
  to.add_option("--crossovers", options.spec.crossovers,
                "Mark where each of these series overtakes the one before")
      ->type_name("SERIES,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_range(to, "--x-range", options.spec.x_range, "Zoom across; names count from 1");
  add_range(to, "--y-range", options.spec.y_range, "Zoom up and down");
  CLI::Option* log = add_switch(to, "--log", options.log_scale, true, "Use a log scale");
  add_switch(to, "--linear", options.log_scale, false, "Use a linear scale")->excludes(log);
  CLI::Option* peers = add_switch(to, "--peers", options.show_peers, true, "Show the peers");
  add_switch(to, "--no-peers", options.show_peers, false, "Hide the peers")->excludes(peers);
  add_switch(to, "--no-paper", options.spec.show_published, false, "Hide the papers' figures");
  add_edit_options(to, options);
  add_picture_options(to, options.picture);
}

}  // namespace mulbench
