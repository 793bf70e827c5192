// What a chart shows, worked out without Qt: the window and the exporter only draw it.
#pragma once

#include "engine/chart/chart_edits.h"
#include "engine/run/run.h"

namespace mulbench {

// Where several runs are overlaid, their ids are the values of one more axis.
inline constexpr const char* kRunAxis = "run";

struct ChartSpec {
  std::string metric;
  std::string x_axis;
  // Gives the colours, or the rows of a heat map. Any other axis that varies splits them into variants.
  std::string series_axis;
  ChartKind kind = ChartKind::Lines;
  bool log_scale = false;
  bool show_published = true;
  bool show_peers = false;
  // If not empty, each value is divided by the one at its own point under these values. Only so are figures
  // from another platform shown, except in a scatter.
  Point baseline = {};
  std::string x_metric = {};                 // of a scatter
  std::vector<std::string> parts = {};       // the metrics that stacked bars add up
  Condition only = {};                       // leaves out the points that have another value on these axes
  std::vector<std::string> hidden = {};      // names of series
  std::vector<std::string> crossovers = {};  // series, each of which may overtake the one before
  // The zoom, across and up the picture. Names are counted from 1.
  std::optional<Interval> x_range = std::nullopt;
  std::optional<Interval> y_range = std::nullopt;
  std::string beside = {};  // a metric for a second panel
  std::string claim = {};   // by its name: the paper's figure for it is drawn beside ours
  ChartEdits edits = {};

  bool operator==(const ChartSpec&) const = default;
};

enum class SeriesKind : uint8_t { Ours, Imported, Published, Peer };

// Beside a disturbed timing, in pictures and tables.
inline constexpr const char* kDisturbedMark = "!";

struct ChartPoint {
  // The value of an integer axis or of a scatter's metric, or the index into ChartData::x_values of a name.
  double x = 0;
  size_t x_index = 0;  // into ChartData::x_values
  double y = 0;
  std::optional<Interval> confidence;
  Origin origin = Origin::Measured;
  // Of a paper's or a peer's figure:
  std::string where;   // the point, as arguments
  std::string source;  // the citation
  // Of a point of a run:
  std::optional<size_t> position;  // in Run::points
  size_t run = 0;                  // among the runs that the chart was built from
  bool disturbed = false;
  size_t panel = 0;

  [[nodiscard]] bool has_interval() const { return confidence && confidence->low < confidence->high; }
};

using Curve = std::vector<std::pair<double, double>>;

struct ChartSeries {
  std::string label;  // for the legend; it names the paper or peer, and any origin but the chart's usual one
  SeriesKind kind = SeriesKind::Ours;
  // Stable across runs, and the same for a published series and our matching one. Peers count on their own.
  size_t colour = 0;
  size_t variant = 0;              // among series of the same kind and colour
  std::vector<ChartPoint> points;  // by ascending x_index
  Curve fit = {};
  bool hidden = false;
  std::string name = {};           // in the words of the command line: "hybrid, block_width=6"
  std::string credit = {};         // how both of those end: " (Kim 2009)"
  std::string variant_label = {};  // the label without its first part and its credit
  std::string usual_label = {};    // before the user's edits
  SeriesEdit style = {};
};

struct Crossover {
  std::string label;
  double x = 0;
  double y = 0;
};

// In stacked bars a series is a part. There and across studies, each bar has its name in `x_values`.
struct ChartData {
  std::string title;
  std::string subtitle;  // the axes that are fixed, and the origin
  std::string x_label;
  std::string y_label;  // with the unit
  std::string unit;
  bool x_is_numeric = true;
  std::vector<Value> x_values;           // every x that is planned or drawn, in order, as a figure names it
  std::vector<ChartSeries> series;       // in the user's order, and then that of their kinds
  std::vector<std::string> notes;        // to print under the chart: citations, and what is not shown
  std::vector<std::string> hints = {};   // on how to see more, which are for the user and never in a picture
  std::vector<std::string> papers = {};  // the ids of those whose figures are shown
  std::string series_label = {};
  std::string x_unit = {};  // of a scatter
  // For each panel of a scatter, the edge of the points that no other one beats in both metrics.
  std::vector<Curve> fronts = {};
  std::vector<Crossover> crossovers = {};
  bool across_studies = false;  // which is drawn as bars, whatever the spec's kind
  bool folded = false;          // there were too many series, so each has several points at one x
  bool ticks_name_series = false;
  std::vector<ChartSeries> bar_series = {};  // those that name stacked bars, without their points
  std::vector<std::string> panels = {};      // their titles, if there are several
  bool panels_share_scales = false;
};

// A series that no axis gives, with the user's edits and no points yet.
ChartSeries series_called(const std::string& name, size_t colour, const ChartSpec& spec,
                          const std::string& credit = {}, const std::string& label = {});

// The study's first metric, over its size axis if that varies in the run, with a series for each strategy.
// Across studies, bars of a metric that they share.
ChartSpec default_chart(const Run& run);
ChartSpec default_chart(std::span<const Run* const> runs);

// Where the run has the values of the preset's sweep and more, the chart keeps to the preset's.
ChartSpec chart_of(const Run& run, const ChartPreset& preset);

// Throws UsageError for an unknown metric or axis. The x axis and the series axis may be the same.
ChartData build_chart(const Run& run, const ChartSpec& spec);
// The first is the main run, and the others are laid over it.
ChartData build_chart(std::span<const Run* const> runs, const ChartSpec& spec);

// The metrics in which peers have figures, in the study's order.
std::vector<std::string> metrics_with_peers(const StudyDescription& study);

}  // namespace mulbench
