// The base, the exponent and the modulus are all secret. Valgrind has no AVX-512, so that code runs on its
// twin.
#include <random>

#include "engine/cpu/features.h"
#include "plugins/modexp/cpu/constant_time.h"
#include "plugins/modexp/cpu/digit_kernel_table.h"
#include "tests/plugins/secrets/memcheck.h"

namespace mulbench::modexp {

namespace {

constexpr DigitKernels kTwins = digit_kernels<cpu::PortableDigits>();

SecretPower secret_power(size_t words) {
  std::mt19937_64 random(words);
  SecretPower power{std::vector<uint64_t>(words), std::vector<uint64_t>(words), {0x5a, 0xc3, 0x0f, 0x99}, 32};
  std::ranges::generate(power.base, random);
  std::ranges::generate(power.modulus, [&] { return ~random() | 1U; });
  power.base.back() = 0;
  test::make_secret(std::span(power.base));
  test::make_secret(std::span(power.modulus));
  test::make_secret(std::span(power.exponent));
  return power;
}

int check_all() {
  test::SecretRuns runs;
  for (const size_t words : {2, 7, 16, 33, 64}) {
    const std::string size = " on " + std::to_string(words) + " words";
    SecretPower power = secret_power(words);
    std::array batch{secret_power(words), secret_power(2), secret_power(words)};
    runs.expect(false, "portable" + size, [&] { on_words(power, portable_montgomery(), words)(); });
    runs.expect(false, "digits" + size, [&] { on_digits(power, kTwins)(); });
    runs.expect(false, "lanes" + size, [&] { on_lanes(batch, kTwins)(); });
#ifdef MULBENCH_X86_KERNELS
    // Valgrind runs ADX wherever it has AVX2, though it does not say so.
    if (const cpu::MulxChoice mulx = cpu::mulx_kernels_for(words); cpu::detected_features().avx2) {
      runs.expect(false, "mulx" + size, [&] { on_words(power, mulx.kernels, mulx.padded_digits)(); });
    }
#endif
  }
  runs.expect(true, "tuned, whose time depends on the exponent", [] {
    SecretPower power = secret_power(2);
    std::vector<uint64_t> memory(2 + tuned_scratch_bound(2));
    portable_power({memory.data(), power.base.data(), power.modulus.data(), power.exponent.data(),
                    memory.data() + 2, 2, 32, 0});
  });
  return runs.status();
}

}  // namespace

}  // namespace mulbench::modexp

int main() {
  return mulbench::modexp::check_all();
}
