// Puts one strategy together. The build defines a macro AXIS_VALUE for the strategy, and for each other axis
// that is not at its default: LAYOUT_STRIDED, UNROLL_OFF, INLINE_COMPILER, PADDING_OFF and so on.

#ifdef STRATEGY_DYNAMIC
#define STRATEGY_FOUR_LANE
#endif

// Each file builds on those above it.
// clang-format off
#include "engine/gpu/kernels/dialect.cuh"
#include "teams.h"
#include "task.cuh"

#ifdef STRATEGY_TUNED
#include "engine/gpu/kernels/carry_chain.cuh"
#include "tuned_field.cuh"
#else
#include "ten_limbs.cuh"
#ifdef STRATEGY_TEN_LANE
#include "ten_lane_field.cuh"
#else
#include "serial_field.cuh"
#endif
#endif

#include "fermat_inverse.cuh"

#ifdef STRATEGY_FOUR_LANE
#include "four_lane_rounds.cuh"
#include "four_lane_step.cuh"
#include "four_lane_ladder.cuh"
#else
#include "ladder_step.cuh"
#include "ladder.cuh"
#endif
// clang-format on

#if defined(STRATEGY_FOUR_LANE)
enum { kLanes = 4, kWorkspaceWords = FOUR_LANE_WORDS };
#elif defined(STRATEGY_TEN_LANE) && defined(PADDING_OFF)
enum { kLanes = 10, kWorkspaceWords = TEN_LANE_WORDS };
#elif defined(STRATEGY_TEN_LANE)
enum { kLanes = 10, kWorkspaceWords = TEN_LANE_WORDS + TEN_LANE_PADDING };
#else
enum { kLanes = 1, kWorkspaceWords = 0 };
#endif
