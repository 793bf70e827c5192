// What others have published about a study. A plugin reads it from its published.toml.
#pragma once

#include "engine/result.h"

namespace mulbench {

struct Paper {
  std::string id;
  std::string short_name;  // for a legend
  std::string citation;
  std::vector<std::string> errata = {};
  std::string bibtex = {};   // an entry whose key is the id
  std::string summary = {};  // its problem, idea and result, in our own words
};

// A number that is not ours. It comes from one of the study's papers, or from a peer.
struct Figure {
  std::string paper;
  std::string peer;
  std::string source;  // a table of the paper, or where the peer's number comes from
  std::string platform;
  Point point;  // the axes that the source states
  std::string metric;
  double value = 0;
  Origin origin = Origin::Published;
  bool same_platform = true;  // if not, it is drawn beside ours only as a ratio
  std::string note;
};

// How a claim sets its point against its baseline.
enum class Comparison : uint8_t {
  Saving,      // the percentage that the point saves
  Difference,  // the baseline less the point
  Ratio,       // the point over the baseline
  Crossover,   // the first value along an axis from which the point stays ahead, after starting behind
  Ranking,     // how many values along an axis, listed from best to worst, are in their place
};

// A statement of a paper that a run can test.
struct Claim {
  std::string paper;
  std::string name;
  Point point;
  std::string metric;
  // Without a baseline the claim is the paper's figure at the point. With one, it compares the point with the
  // same point under the baseline's values.
  Point baseline;
  Comparison comparison = Comparison::Saving;
  Condition along;                  // one axis and its ascending values, for a crossover
  std::optional<double> published;  // where the paper states it in prose; otherwise taken from its figures
  double tolerance = 0;             // in percent, or in points where the claim is a percentage
  bool same_platform = true;
  bool needs_gpu = false;
  std::string note;
  std::string fitted = {};  // what we shaped to meet the figure, so that meeting it shows little
  // A metric that is part of `metric`. The rest is taken to be the same in the paper, and is left out of both
  // sides.
  std::string part = {};
  bool on_request = false;  // its points take minutes, so it is judged only from a run that has them

  // The claim's point, or for a crossover one at each value along its axis.
  [[nodiscard]] std::vector<Point> points() const;
  // The claimed quantity, from the metric at the point and at the baseline.
  [[nodiscard]] double quantity(double at_point, double at_baseline) const;
};

struct Literature {
  std::vector<Paper> papers;
  std::vector<Figure> figures;
  std::vector<Claim> claims;

  [[nodiscard]] const Paper* find_paper(std::string_view id) const;
  // The number that the claim is tested against. Empty if the paper's figures lack it.
  [[nodiscard]] std::optional<double> published_value(const Claim& claim) const;
};

double percent_saved(double value, double baseline);

}  // namespace mulbench
