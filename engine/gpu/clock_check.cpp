#include "engine/gpu/clock_check.h"

#include "engine/cpu/clock.h"

namespace mulbench::gpu {

namespace {

// PTX this old needs no toolkit, and every driver compiles it.
constexpr const char* kSpinInPtx = R"(.version 6.0
.target sm_50
.address_size 64
.visible .entry spin(.param .u64 out, .param .u32 turns) {
  .reg .pred %more;
  .reg .b32 %left, %state;
  .reg .b64 %address;
  ld.param.u32 %left, [turns];
  mov.u32 %state, %left;
again:
  mad.lo.u32 %state, %state, %state, %left;
  sub.u32 %left, %left, 1;
  setp.ne.u32 %more, %left, 0;
  @%more bra again;
  ld.param.u64 %address, [out];
  st.u32 [%address], %state;
  ret;
}
)";

constexpr const char* kSpinInOpenCl =
    R"(__kernel void spin(__global uint* out, uint turns, __local uint* unused) {
  uint state = turns;
  for (uint left = turns; left != 0; --left) {
    state = state * state + left;
  }
  *out = state;
})";

}  // namespace

// The host's time includes the launch, and any wait for a core, so the closest of several tries decides.
bool events_keep_time(Device& device) {
  constexpr double kLongEnough = 0.004;
  constexpr uint32_t kMostTurns = 1U << 28U;
  const std::unique_ptr<Kernel> kernel =
      device.load({device.info().architecture > 0 ? kSpinInPtx : kSpinInOpenCl}, "spin");
  const std::unique_ptr<Buffer> buffer = device.allocate(sizeof(uint32_t));
  uint32_t turns = 1U << 16U;
  for (int long_tries = 0; long_tries < 8 && turns <= kMostTurns; turns *= long_tries % 2 == 0 ? 2 : 1) {
    double by_events = 0;
    const double by_host = cpu::time_of([&] {
                             by_events = kernel->run({.buffers = {buffer.get()}, .integers = {turns}});
                           }).seconds;
    if (by_host >= kLongEnough && by_events > 0.85 * by_host && by_events < 1.02 * by_host) {
      return true;
    }
    long_tries += by_host >= kLongEnough ? 1 : 0;
  }
  return false;
}

}  // namespace mulbench::gpu
