#include "engine/chart/fair_terms.h"

#include <algorithm>

#include "engine/support/lists.h"

namespace mulbench {

namespace {

enum Standing : uint8_t { Constant, Variable, Unknown };

class Terms {
 public:
  void add(const std::string& label, const PointResult& result) {
    const Facts& facts = result.environment;
    const Measurement* branches = result.find(kSecretBranches);
    Standing standing = Unknown;
    if (branches != nullptr) {
      standing = branches->value == 0 ? Constant : Variable;
    } else if (result.leaks()) {
      standing = Variable;
    } else if (facts.contains(kConstantTimeFact)) {
      standing = facts.at(kConstantTimeFact) == "yes" ? Constant : Variable;
    }
    has_peer_ = has_peer_ || facts.contains(kPeerFact);
    add(standing, label,
        facts.contains(kInstructionsFact) ? facts.at(kInstructionsFact) : (branches != nullptr ? "AVR" : ""));
  }

  void add_peer(const std::string& label, const Figure& figure) {
    has_peer_ = true;
    add(Unknown, label, figure.platform);
  }

  [[nodiscard]] std::vector<std::string> notes() const {
    constexpr std::array kHeadings{"Constant time", "Not constant time", "Not checked for constant time"};
    std::vector<std::string> all;
    for (size_t standing = 0; has_peer_ && standing < kHeadings.size(); ++standing) {
      std::vector<std::string> groups;
      for (const auto& [instructions, labels] : labels_[standing]) {
        groups.push_back(joined(labels, "; ") + (instructions.empty() ? "" : ", on " + instructions));
      }
      if (!groups.empty()) {
        all.push_back(fmt::format("{}: {}.", kHeadings[standing], joined(groups, ". ")));
      }
    }
    return all;
  }

 private:
  void add(Standing standing, const std::string& label, const std::string& instructions) {
    add_once(labels_[standing][instructions], label);
  }

  std::array<std::map<std::string, std::vector<std::string>>, 3> labels_;  // by instructions
  bool has_peer_ = false;
};

}  // namespace

void note_terms(const ChartEntries& found, const Grouping& grouping, ChartData& chart) {
  constexpr size_t kMostLookedAt = 2000;
  Terms terms;
  for (size_t group = 0; found.entries.size() <= kMostLookedAt && group < grouping.groups.size(); ++group) {
    const auto& [series, entries] = grouping.groups[group];
    const std::string label = series.label.substr(0, series.label.size() - series.credit.size());
    for (const uint32_t number : series.hidden ? std::span<const uint32_t>() : entries) {
      const uint32_t row = found.entries[number].row;
      if (series.kind == SeriesKind::Peer) {
        terms.add_peer(label, found.index.figure_at(row));
      } else if (series.kind == SeriesKind::Ours) {
        terms.add(label, found.index.result_at(row));
      }
    }
  }
  std::ranges::move(terms.notes(), std::back_inserter(chart.notes));
}

std::vector<std::string> terms_of(const Run& run) {
  Terms terms;
  for (const PointResult& result : run.points) {
    if (result.status == Status::Ok && result.point.contains(kStrategyAxis)) {
      terms.add(to_string(result.point.at(kStrategyAxis)), result);
    }
  }
  return terms.notes();
}

}  // namespace mulbench
