#include "engine/result.h"

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>

#include "engine/description.h"

namespace mulbench {
namespace {

constexpr auto kOrigins = std::to_array<std::string_view>(
    {"measured", "simulated", "modelled", "emulated", "static", "published", "imported"});
constexpr auto kStatuses = std::to_array<std::string_view>({"pending", "ok", "skipped", "wrong", "failed"});

size_t index_of(std::string_view name, std::span<const std::string_view> names, const std::string& what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw std::invalid_argument("unknown " + what + " '" + std::string(name) + "'");
  }
  return found - names.begin();
}

}  // namespace

std::string_view to_string(Origin origin) {
  return kOrigins.at(static_cast<size_t>(origin));
}

std::string_view to_string(Status status) {
  return kStatuses.at(static_cast<size_t>(status));
}

Origin origin_named(std::string_view name) {
  return static_cast<Origin>(index_of(name, kOrigins, "origin"));
}

Status status_named(std::string_view name) {
  return static_cast<Status>(index_of(name, kStatuses, "status"));
}

bool PointResult::leaks() const {
  const auto tested = evidence.find(kLeakTestFact);
  return (tested != evidence.end() && tested->second == kLeaks) ||
         std::ranges::any_of(measurements, [](const Measurement& each) {
           return (each.metric == kSecretBranches || each.metric == kSecretAddresses) && each.value > 0;
         });
}

const Measurement* PointResult::find(std::string_view metric) const {
  const auto found = std::ranges::find(measurements, metric, &Measurement::metric);
  return found == measurements.end() ? nullptr : &*found;
}

}  // namespace mulbench
