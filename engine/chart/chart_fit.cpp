#include "engine/chart/chart_fit.h"

#include <cmath>

#include <fmt/format.h>

#include "engine/chart/amdahl.h"

namespace mulbench {

void add_amdahl_fits(const std::string& metric, ChartData& chart) {
  constexpr int kSegments = 48;
  if (metric != "throughput" && metric != "time") {
    return;
  }
  const auto converted = [&](double value) { return metric == "time" ? value : 1 / value; };
  std::vector<std::string> shares;
  for (ChartSeries& series : chart.series) {
    std::vector<ThreadTiming> timings;
    for (const ChartPoint& point : series.points) {
      if (point.origin == Origin::Measured && !point.disturbed && !series.hidden) {
        timings.push_back({point.x, converted(point.y)});
      }
    }
    // The law has two unknowns, so it goes through any two points.
    const std::optional<AmdahlFit> fit = timings.size() > 2 ? fit_amdahl(timings) : std::nullopt;
    if (!fit) {
      continue;
    }
    if (fit->parallel == 0) {  // the law cannot describe threads that slow things down
      shares.push_back(series.label + " none");
      continue;
    }
    const double first = timings.front().threads;
    for (int step = 0; step <= kSegments; ++step) {
      const double threads = first * std::pow(timings.back().threads / first, double{1} * step / kSegments);
      series.fit.emplace_back(threads, converted(fit->time_on(threads)));
    }
    shares.push_back(fmt::format("{} {:.4g}%", series.label, 100 * fit->parallel_share()));
  }
  if (!shares.empty()) {
    chart.notes.push_back(
        fmt::format("Thin curves fit Amdahl's law (modelled). Parallel share: {}.", fmt::join(shares, "; ")));
  }
}

}  // namespace mulbench
