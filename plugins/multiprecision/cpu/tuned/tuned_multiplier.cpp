#include "engine/cpu/mulx_montgomery.h"
#include "engine/cpu/timing_facts.h"
#include "plugins/multiprecision/cpu/fips.h"
#include "plugins/multiprecision/cpu/tuned/tuned_product.h"
#include "plugins/multiprecision/cpu/word_multiplier.h"

namespace mulbench::multiprecision {

namespace {

// It stays on mulx where there is IFMA, whose products ripple their carries only when they must.
std::unique_ptr<Multiplier> tuned_montgomery(cpu::CodePath path, Shape shape) {
  if (path == cpu::CodePath::Ifma) {
    throw plugin::Skip("tuned has no Montgomery product on IFMA: use code_path=best");
  }
#ifdef MULBENCH_X86_KERNELS
  if (path == cpu::CodePath::Mulx) {
    const cpu::MulxChoice choice = cpu::mulx_kernels_for(words_in(shape));
    return multiplier_of(
        shape,
        [multiply = choice.kernels.multiply](const WordJob& job, const cpu::Crew& /*crew*/) {
          const cpu::MontgomeryContext context{
              job.modulus.words, 1, job.scratch, {job.modulus.minus_inverse, job.second_inverse}, job.n};
          add_masked(job.result, job.modulus, multiply(job.result, job.a, &context, job.b));
        },
        choice.padded_digits);
  }
#endif
  return multiplier_of(shape, [](const WordJob& job, const cpu::Crew& /*crew*/) {
    fips(PlainWords{}, job.result, job.a, job.b, job.modulus, job.scratch);
  });
}

std::unique_ptr<Multiplier> tuned_plain(cpu::CodePath path, Shape shape, size_t crew_size) {
  auto product = std::make_unique<TunedProduct>(path, words_in(shape), shape.is_square(),
                                                thresholds_for(path, shape.is_square()), crew_size);
  const char* method = product->method();
  const BaseCase base_case = product->base_case();
  std::unique_ptr<Multiplier> multiplier =
      base_case != nullptr
          ? multiplier_of(shape,
                          [base_case](const WordJob& job, const cpu::Crew& /*crew*/) {
                            base_case(job.result, job.a, job.b, job.n);
                          })
          : multiplier_of(shape, [whole = std::move(product)](const WordJob& job, const cpu::Crew& crew) {
              whole->multiply(job.result, job.a, job.b, job.scratch, crew);
            });
  multiplier->facts["method"] = method;
  return multiplier;
}

}  // namespace

std::unique_ptr<Multiplier> tuned_multiplier(const std::string& code_path, Shape shape, size_t crew_size) {
  const cpu::CodePath path =
      cpu::code_path_for(code_path, shape.has_modulus() ? cpu::CodePath::Mulx : cpu::CodePath::Ifma);
  std::unique_ptr<Multiplier> multiplier =
      shape.has_modulus() ? tuned_montgomery(path, shape) : tuned_plain(path, shape, crew_size);
  multiplier->facts.merge(cpu::own_facts(path, shape.has_modulus() && path == cpu::CodePath::Mulx));
  return multiplier;
}

}  // namespace mulbench::multiprecision
