// Amdahl's law: on n threads an operation takes serial + parallel / n.
#pragma once

#include <optional>
#include <span>

namespace mulbench {

struct ThreadTiming {
  double threads = 0;
  double time = 0;  // the inverse of the throughput
};

struct AmdahlFit {
  double serial = 0;
  double parallel = 0;

  [[nodiscard]] double time_on(double threads) const { return serial + parallel / threads; }
  [[nodiscard]] double parallel_share() const { return parallel / (serial + parallel); }
};

// Least squares on the relative error, with neither part below zero. Empty without two thread counts.
std::optional<AmdahlFit> fit_amdahl(std::span<const ThreadTiming> timings);

}  // namespace mulbench
