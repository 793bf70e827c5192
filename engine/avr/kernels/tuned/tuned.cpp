// Chooses among the kernels that the recipes make. None has a branch that depends on its input, so their
// cycles can be added up without running them.
#include <algorithm>
#include <bit>

#include "engine/avr/kernels/karatsuba.h"
#include "engine/avr/kernels/product_scan.h"
#include "engine/avr/kernels/tuned/levels.h"

namespace mulbench::avr::kernels {
namespace {

// Up to here a plain scan can win, because it saves fewer of the caller's registers.
constexpr int kLongestScan = 8;

}  // namespace

Program tuned(Shape shape, const Chip& chip) {
  return tuned(shape, chip, chip.flash_bytes);
}

Program tuned(Shape shape, const Chip& chip, size_t flash_bytes) {
  const auto badness = [&](const Program& program) {
    return std::pair(std::max(program.machine_code().size(), flash_bytes),
                     program.straight_line_cycles(chip));
  };
  std::optional<Program> best;
  const auto consider = [&](Program candidate) {
    if (!best || badness(candidate) < badness(*best)) {
      best = std::move(candidate);
    }
  };
  if (shape.bytes <= kLongestScan) {
    consider(karatsuba(shape, Recipe{0, kCachingWidth}));
  }
  // The recipes were timed on an ATmega. An XMEGA charges for displacements, which scans use less.
  for (int levels = 0; chip.xmega && levels <= 2; ++levels) {
    if (const int leaf = shape.bytes >> levels; leaf > kLongestScan && leaf <= 2 * kMaxCoreBytes) {
      consider(karatsuba(shape, Recipe{levels, kCachingWidth}));
    }
  }
  const int fewest_levels = std::bit_width(static_cast<unsigned>((shape.bytes - 1) / kMaxCoreBytes));
  // More levels and more calls both make a kernel slower, so the first that fits is the one to take.
  for (int levels = fewest_levels; levels <= kMaxCallingLevels && shape.bytes % (1 << levels) == 0; ++levels) {
    if (shape.bytes >> levels < kMinCoreBytes) {
      break;
    }
    for (int calling = levels == fewest_levels ? 0 : 1; calling <= levels; ++calling) {
      consider(layered_kernel(shape, {levels, calling}));
      if (badness(*best).first == flash_bytes) {
        return *best;
      }
    }
  }
  return best.value();
}

}  // namespace mulbench::avr::kernels
