#include "engine/literature.h"

#include <algorithm>

namespace mulbench {

const Paper* Literature::find_paper(std::string_view id) const {
  const auto found = std::ranges::find(papers, id, &Paper::id);
  return found == papers.end() ? nullptr : &*found;
}

std::optional<double> Literature::published_value(const Claim& claim) const {
  if (claim.published) {
    return claim.published;
  }
  if (claim.comparison == Comparison::Ranking) {
    return static_cast<double>(claim.points().size());  // in the paper, all are in their place
  }
  const auto printed_at = [&](const Point& point) {
    return std::ranges::find_if(figures, [&](const Figure& figure) {
      return figure.paper == claim.paper && figure.metric == claim.metric && includes(point, figure.point);
    });
  };
  const auto figure = printed_at(claim.point);
  const auto baseline = printed_at(overridden(claim.point, claim.baseline));
  if (figure == figures.end() || baseline == figures.end()) {
    return std::nullopt;
  }
  return claim.quantity(figure->value, baseline->value);
}

std::vector<Point> Claim::points() const {
  if (along.empty()) {
    return {point};
  }
  std::vector<Point> all;
  for (const Value& value : along.begin()->second) {
    all.push_back(overridden(point, {{along.begin()->first, value}}));
  }
  return all;
}

double Claim::quantity(double at_point, double at_baseline) const {
  if (baseline.empty()) {
    return at_point;
  }
  if (comparison == Comparison::Difference) {
    return at_baseline - at_point;
  }
  return comparison == Comparison::Saving ? percent_saved(at_point, at_baseline) : at_point / at_baseline;
}

double percent_saved(double value, double baseline) {
  return 100 * (baseline - value) / baseline;
}

}  // namespace mulbench
