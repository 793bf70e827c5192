#ifdef __x86_64__

#include "plugins/x25519/cpu/avx2_field.h"
#include "plugins/x25519/cpu/kernel_loops.h"

namespace mulbench::x25519 {
namespace {

[[gnu::target("avx2")]] Points<4> four_ladders(const Four<Words>& choices, const Four<Words>& u) {
  Projective<Avx2Field> points;
  tuned_ladder(points, choices, u);
  return {Avx2Field::store(points.x), Avx2Field::store(points.z)};
}

[[gnu::target("avx2")]] void field_multiply_in_fours(std::span<const Input> inputs,
                                                     std::span<Element> results) {
  for (size_t start = 0; start < inputs.size(); start += 4) {
    Avx2Field::Value a;
    Avx2Field::Value b;
    Avx2Field::load(a, read_group<4>(inputs, start, &Input::first, words_of));
    Avx2Field::load(b, read_group<4>(inputs, start, &Input::second, words_of));
    Avx2Field::multiply(a, a, b);
    const Four<Words> products = Avx2Field::store(a);
    for (size_t lane = 0; lane < 4 && start + lane < inputs.size(); ++lane) {
      results[start + lane] = bytes_of(products[lane]);
    }
  }
}

}  // namespace

Kernels avx2_batch_kernels() {
  return {"avx2", scalar_multiply_in_groups<4, four_ladders>, field_multiply_in_fours, 4};
}

}  // namespace mulbench::x25519

#endif
