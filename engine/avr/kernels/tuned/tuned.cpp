// Chooses among our kernels for a size. None has a branch that depends on its input, so their cycles can be
// added up without running them.
#include <algorithm>
#include <bit>

#include "engine/avr/kernels/karatsuba.h"
#include "engine/avr/kernels/product_scan.h"
#include "engine/avr/kernels/tuned/levels.h"
#include "engine/avr/kernels/tuned/loops.h"
#include "engine/avr/kernels/tuned/recursion.h"

namespace mulbench::avr::kernels {
namespace {

// Up to here a plain scan can win, because it saves fewer of the caller's registers.
constexpr int kLongestScan = 8;

// Keeps the fastest kernel that fits, or the smallest while none does.
class Contest {
 public:
  Contest(const Chip& chip, size_t flash_bytes) : chip_(chip), flash_bytes_(flash_bytes) {}

  // Returns whether the kernel fits.
  bool enter(Program kernel) {
    const std::pair score(std::max(kernel.machine_code().size(), flash_bytes_),
                          kernel.straight_line_cycles(chip_));
    if (score < best_score_) {
      best_score_ = score;
      winner = std::move(kernel);
    }
    return score.first == flash_bytes_;
  }

  Program winner;

 private:
  const Chip& chip_;
  size_t flash_bytes_;
  std::pair<size_t, int64_t> best_score_{SIZE_MAX, INT64_MAX};
};

// A level costs more cycles than all the calls. So take the fewest levels that can fit, then the fewest
// calls.
void enter_layered_kernels(Shape shape, Contest& contest) {
  const auto fewest =
      static_cast<int>(std::bit_width(static_cast<unsigned>((shape.bytes - 1) / kMaxCoreBytes)));
  for (int levels = fewest; levels <= kMaxCallingLevels && shape.bytes % (1 << levels) == 0 &&
                            shape.bytes >> levels >= kMinCoreBytes;
       ++levels) {
    if (contest.enter(layered_kernel(shape, {levels, levels}))) {
      int calling = 0;
      while (calling < levels && !contest.enter(layered_kernel(shape, {levels, calling}))) {
        ++calling;
      }
      return;
    }
  }
}

// Loops, alone or under a recursion, which may also end in a short unrolled kernel.
void enter_small_kernels(Shape shape, size_t flash_bytes, Contest& contest) {
  constexpr size_t kRoomForAnyLayers = 16384;
  const int most_levels = flash_bytes < kRoomForAnyLayers ? kMaxCallingLevels : 0;
  for (int levels = 0; levels <= most_levels && shape.bytes % (4 << levels) == 0; ++levels) {
    const Shape core{shape.operation, shape.bytes >> levels};
    std::vector<Routine> cores;
    for (int width = 4; width <= 8 && core.bytes % width == 0; width *= 2) {
      cores.insert(cores.end(), {looped_routine(core, width, LoopForm::OneRow),
                                 looped_routine(core, width, LoopForm::Rotating)});
    }
    if (levels > 0 && core.bytes <= kMaxCoreBytes) {
      cores.push_back(core_routine(core, best_recipe(core), 0).value());
    }
    for (const Routine& each : cores) {
      if (each.body.lines.size() <= kLongestRecursionCore) {
        contest.enter(levels == 0 ? as_kernel(each) : recursive_kernel(shape, levels, each));
      }
    }
  }
}

}  // namespace

Program tuned(Shape shape, const Chip& chip) {
  return tuned(shape, chip, chip.flash_bytes);
}

Program tuned(Shape shape, const Chip& chip, size_t flash_bytes) {
  Contest contest(chip, flash_bytes);
  enter_layered_kernels(shape, contest);
  enter_small_kernels(shape, flash_bytes, contest);
  if (shape.bytes <= kLongestScan) {
    contest.enter(karatsuba(shape, Recipe{0, kCachingWidth}));
  }
  // The recipes were timed on an ATmega. An XMEGA charges for displacements, which a square's scans use less.
  for (int levels = 0; chip.xmega && shape.is_square() && levels <= 2; ++levels) {
    if (const int leaf = shape.bytes >> levels; leaf > kLongestScan && leaf <= 2 * kMaxCoreBytes) {
      contest.enter(karatsuba(shape, Recipe{levels, kCachingWidth}));
    }
  }
  return std::move(contest.winner);
}

}  // namespace mulbench::avr::kernels
