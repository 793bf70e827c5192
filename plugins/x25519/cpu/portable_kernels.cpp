#include "plugins/x25519/cpu/kernel_loops.h"
#include "plugins/x25519/cpu/portable_field.h"

namespace mulbench::x25519 {
namespace {

// Without vectors the ladders take turns, and only the inversion is shared.
Points<4> four_ladders(const Four<Words>& choices, const Four<Words>& u) {
  Four<Words> x;
  Four<Words> z;
#pragma GCC unroll 1
  for (int lane = 0; lane < 4; ++lane) {
    Projective<PortableField> point;
    tuned_ladder(point, choices[lane], u[lane]);
    x[lane] = PortableField::store(point.x);
    z[lane] = PortableField::store(point.z);
  }
  return {x, z};
}

}  // namespace

Kernels portable_kernels() {
  return {"portable", scalar_multiply_each<PortableField>, field_multiply_each<PortableField>};
}

Kernels portable_batch_kernels() {
  return {"portable", scalar_multiply_in_groups<4, four_ladders>, field_multiply_each<PortableField>, 4};
}

}  // namespace mulbench::x25519
