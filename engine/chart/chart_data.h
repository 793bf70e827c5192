// What a chart shows, worked out without Qt: the window and the exporter only draw it.
#pragma once

#include "engine/run.h"

namespace mulbench {

struct ChartSpec {
  std::string metric;
  std::string x_axis;
  std::string series_axis;  // gives the colours; any other axis that varies splits a colour into variants
  ChartKind kind = ChartKind::Lines;
  bool log_scale = false;
  bool show_published = true;
  bool show_peers = false;
  // If not empty, each value is divided by the one at its own point under these values. Only so are figures
  // from another platform shown.
  Point baseline = {};
};

enum class SeriesKind : uint8_t { Ours, Published, Peer };

struct ChartPoint {
  double x = 0;        // the value of an integer axis, or the index into ChartData::x_values of a name
  size_t x_index = 0;  // into ChartData::x_values
  double y = 0;
  std::optional<Interval> confidence;
  Origin origin = Origin::Measured;
  std::string where;               // the point, as arguments
  std::string source;              // the run and what produced it, or the citation
  std::optional<size_t> position;  // of one of our points, in Run::points
};

struct ChartSeries {
  std::string label;  // for the legend; it names the paper or peer, and any origin but the chart's usual one
  SeriesKind kind = SeriesKind::Ours;
  // Stable across runs, and the same for a published series and our matching one. Peers count on their own.
  size_t colour = 0;
  size_t variant = 0;                               // among series of the same kind and colour
  std::vector<ChartPoint> points;                   // by ascending x
  std::vector<std::pair<double, double>> fit = {};  // x and y along a fitted curve
};

struct ChartData {
  std::string title;
  std::string subtitle;  // the axes that are fixed, and the origin
  std::string x_label;
  std::string y_label;  // with the unit
  std::string unit;
  bool x_is_numeric = true;
  std::vector<Value> x_values;      // every x that is planned or drawn, in order
  std::vector<ChartSeries> series;  // ours, then published, then peers
  std::vector<std::string> notes;   // to print under the chart: citations, and what is not shown
};

// The study's first metric, over its size axis if that varies in the run, with a series for each strategy.
ChartSpec default_chart(const Run& run);

// Throws UsageError for an unknown metric or axis. The x axis and the series axis may be the same.
ChartData build_chart(const Run& run, const ChartSpec& spec);

// The metrics in which peers have figures, in the study's order.
std::vector<std::string> metrics_with_peers(const StudyDescription& study);

}  // namespace mulbench
