#include "engine/chart/amdahl.h"

#include <algorithm>

namespace mulbench {

// Minimises the sum of (serial * u + parallel * v - 1)^2, with u = 1 / time and v = u / threads.
std::optional<AmdahlFit> fit_amdahl(std::span<const ThreadTiming> timings) {
  const auto differs = [&](const ThreadTiming& timing) { return timing.threads != timings.front().threads; };
  const auto is_usable = [](const ThreadTiming& timing) { return timing.threads > 0 && timing.time > 0; };
  if (!std::ranges::any_of(timings, differs) || !std::ranges::all_of(timings, is_usable)) {
    return std::nullopt;
  }
  double sum_u = 0;
  double sum_v = 0;
  double sum_uu = 0;
  double sum_uv = 0;
  double sum_vv = 0;
  for (const auto& [threads, time] : timings) {
    const double u = 1 / time;
    const double v = u / threads;
    sum_u += u;
    sum_v += v;
    sum_uu += u * u;
    sum_uv += u * v;
    sum_vv += v * v;
  }
  const double determinant = sum_uu * sum_vv - sum_uv * sum_uv;
  const AmdahlFit fit{(sum_u * sum_vv - sum_v * sum_uv) / determinant,
                      (sum_v * sum_uu - sum_u * sum_uv) / determinant};
  if (fit.serial < 0) {
    return AmdahlFit{0, sum_v / sum_vv};
  }
  return fit.parallel < 0 ? AmdahlFit{sum_u / sum_uu, 0} : fit;
}

}  // namespace mulbench
