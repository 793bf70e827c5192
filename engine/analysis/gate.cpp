#include "engine/analysis/gate.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace mulbench {
namespace {

// Empty if the point is ok and shows no leak.
std::string condition_met_by(const PointResult& result) {
  if (result.status != Status::Ok) {
    return result.status == Status::Wrong || result.status == Status::Failed ? "wrong" : "skipped";
  }
  return result.leaks() ? "leak" : "";
}

// A figure that grows from 0 is past any threshold.
bool is_too_much(const Difference& difference, const Gate& gate) {
  constexpr double kSlack = 1e-9;  // so that 101 against 100 is not more than 1%
  return difference.change == Change::Worse &&
         std::ranges::count(gate.metrics, difference.metric->name) > 0 &&
         (!difference.ratio || gate.threshold_percent == 0 ||
          100 * std::abs(*difference.ratio - 1) > gate.threshold_percent + kSlack);
}

}  // namespace

std::vector<std::string> gate_conditions() {
  return {"worse", "wrong", "leak", "skipped"};
}

std::vector<std::string> objections(const Gate& gate, const Run& first, const Run& second,
                                    const RunComparison* comparison) {
  std::vector<std::string> lines;
  const auto object = [&](const std::string& condition, const std::string& subject,
                          const std::string& reason) {
    if (std::ranges::count(gate.conditions, condition) > 0) {
      lines.push_back(fmt::format("{}: {}: {}", condition, subject, reason.substr(0, reason.find('\n'))));
    }
  };
  bool tracked = false;
  for (const PointResult& result : second.points) {
    object(condition_met_by(result), second.study.arguments_for(result.point),
           result.detail.empty() ? std::string(to_string(result.status)) : result.detail);
    tracked = tracked || result.find(kSecretBranches) != nullptr || result.evidence.contains(kLeakTestFact);
  }
  // A condition that could not be tested has not been passed.
  if (!tracked) {
    object("leak", "the second run", "no point of it was tracked for leaks");
  }
  if (comparison == nullptr || std::ranges::none_of(comparison->differences, [&](const Difference& each) {
        return std::ranges::count(gate.metrics, each.metric->name) > 0;
      })) {
    object("worse", "the two runs", "they have no figure to compare");
  }
  if (comparison == nullptr) {
    return lines;
  }
  for (const PointResult* result : comparison->dropped) {
    object("skipped", first.study.arguments_for(result->point), "the second run lacks it");
  }
  for (const Difference& each : comparison->differences) {
    if (is_too_much(each, gate)) {
      object("worse", first.study.arguments_for(each.point),
             fmt::format("{} went from {} to {}", each.metric->name, format_number(each.first->value),
                         format_number(each.second->value)));
    }
  }
  return lines;
}

}  // namespace mulbench
