// Both the scalar and the point are secret. Valgrind has no AVX-512, so that code runs on its twin.
#include "engine/cpu/features.h"
#include "plugins/x25519/cpu/kernel_loops.h"
#include "plugins/x25519/cpu/lane_ladders.h"
#include "plugins/x25519/cpu/strategy.h"
#include "tests/plugins/secrets/memcheck.h"

namespace mulbench::x25519 {

namespace {

int check_all() {
  using Twin = LaneLadders<cpu::PortableDigits>;
  std::vector<Kernels> all{
      portable_kernels(),
      portable_batch_kernels(),
      {"twin", scalar_multiply_singly<Twin::one_ladder>, field_multiply_in_groups<8, Twin::eight_products>},
      {"twin", scalar_multiply_in_groups<8, Twin::eight_ladders>,
       field_multiply_in_groups<8, Twin::eight_products>, 8}};
#ifdef __x86_64__
  // Valgrind runs ADX wherever it has AVX2, though it does not say so.
  if (cpu::detected_features().avx2) {
    all.insert(all.end(), {mulx_kernels(), avx2_batch_kernels()});
  }
#endif
  std::vector<Input> inputs(3, {{0x5a, 0xc3}, {9}});
  std::vector<Element> results(inputs.size());
  test::SecretRuns runs;
  runs.expect(true, "wnaf, whose time depends on the key", [&] {
    test::make_secret(std::span<uint8_t>(inputs[0].first).first(1));
    const std::unique_ptr<CpuStrategy> survey = make_survey(SurveyMethod::Wnaf, Inversion::Euclid);
    survey->prepare(inputs);
    survey->compute(inputs, results, {0, 1});
  });
  test::make_secret(std::span(inputs));
  for (const Kernels& kernels : all) {
    runs.expect(false, kernels.code_path + (" in " + std::to_string(kernels.lanes)) + " lanes", [&] {
      kernels.scalar_multiply(inputs, results);
      kernels.field_multiply(inputs, results);
    });
  }
  return runs.status();
}

}  // namespace

}  // namespace mulbench::x25519

int main() {
  return mulbench::x25519::check_all();
}
