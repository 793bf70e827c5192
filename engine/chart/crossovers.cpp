#include "engine/chart/crossovers.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace mulbench {

namespace {

struct Lead {
  double x;
  double y;
  double ahead;  // the logarithm of the ratio, above 0 where the challenger is the better
};

std::vector<Lead> leads_of(const ChartSeries& challenger, const ChartSeries& holder, Better better) {
  std::vector<Lead> leads;
  for (const ChartPoint& point : challenger.points) {
    const auto other = std::ranges::find(holder.points, point.x_index, &ChartPoint::x_index);
    if (other != holder.points.end() && !point.disturbed && !other->disturbed && point.x > 0 && point.y > 0 &&
        other->y > 0) {
      leads.push_back({point.x, point.y, (better == Better::Lower ? 1 : -1) * std::log(other->y / point.y)});
    }
  }
  return leads;
}

// What its name says besides `name`, such as ", threads=2". Empty if it is of another series.
std::optional<std::string> variant_of(const ChartSeries& series, const std::string& name) {
  const std::string rest = series.name.substr(std::min(name.size(), series.name.size()));
  const bool matches = !series.hidden && series.kind == SeriesKind::Ours && series.name.starts_with(name) &&
                       (rest.empty() || rest.starts_with(", "));
  return matches ? std::optional(rest) : std::nullopt;
}

// Between two sizes each line is taken to be straight on log axes.
std::string mark_crossover(const ChartSeries& challenger, const ChartSeries& holder, Better better,
                           ChartData& chart) {
  const std::vector<Lead> leads = leads_of(challenger, holder, better);
  const auto behind =
      std::find_if(leads.rbegin(), leads.rend(), [](const Lead& lead) { return lead.ahead <= 0; });
  if (leads.size() < 2) {
    return {};
  }
  if (behind == leads.rend()) {
    return fmt::format("{} is ahead of {} throughout", challenger.label, holder.label);
  }
  if (behind == leads.rbegin()) {
    return fmt::format("{} has not overtaken {} by {}", challenger.label, holder.label, behind->x);
  }
  const Lead& next = *(behind - 1);
  const double share = behind->ahead / (behind->ahead - next.ahead);
  const double x = behind->x * std::pow(next.x / behind->x, share);
  const double unit =
      std::pow(10, std::max(std::floor(std::log10(x)) - 1, 0.0));  // two digits are all that is known
  const std::string near = fmt::format("{:.0f}", std::round(x / unit) * unit);
  chart.crossovers.push_back({fmt::format("{} from {}", challenger.label, near), x,
                              behind->y * std::pow(next.y / behind->y, share)});
  return fmt::format("{} overtakes {} near {}", challenger.label, holder.label, near);
}

}  // namespace

void add_crossovers(std::span<const std::string> names, Better better, ChartData& chart) {
  std::vector<std::string> clauses;
  for (size_t index = 1; index < names.size(); ++index) {
    for (const ChartSeries& challenger : chart.series) {
      const std::optional<std::string> variant = variant_of(challenger, names[index]);
      for (const ChartSeries& holder : chart.series) {
        if (variant && variant == variant_of(holder, names[index - 1])) {
          clauses.push_back(mark_crossover(challenger, holder, better, chart));
        }
      }
    }
  }
  std::erase(clauses, "");
  if (!clauses.empty()) {
    chart.notes.push_back(
        fmt::format("Crossovers, interpolated between the points: {}.", fmt::join(clauses, "; ")));
  }
}

}  // namespace mulbench
