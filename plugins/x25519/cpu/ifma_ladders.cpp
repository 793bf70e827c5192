#include "plugins/x25519/cpu/lane_ladders.h"

#ifdef MULBENCH_X86_KERNELS

#include "engine/cpu/ifma_lanes.h"

namespace mulbench::x25519 {

using IfmaLadders = LaneLadders<cpu::IfmaDigits>;

[[gnu::flatten]] Eight<Words> ifma_products(const Eight<Words>& a, const Eight<Words>& b) {
  return IfmaLadders::eight_products(a, b);
}

[[gnu::flatten]] Points<8> ifma_ladders(const Eight<Words>& choices, const Eight<Words>& u) {
  return IfmaLadders::eight_ladders(choices, u);
}

[[gnu::flatten]] Points<1> ifma_ladder(const Words& choices, const Words& u) {
  return IfmaLadders::one_ladder(choices, u);
}

}  // namespace mulbench::x25519

#endif
