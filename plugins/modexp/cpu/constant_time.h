// Powers that could hold a private key. No branch and no address depends on the base, the exponent or the
// modulus, but only on their lengths.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "plugins/modexp/cpu/tuned.h"

namespace mulbench::modexp {

// The modulus is odd, and has two words or more, of which the top one is not zero. The base is as long, and
// is below it.
struct SecretPower {
  std::vector<uint64_t> base;
  std::vector<uint64_t> modulus;
  std::vector<uint8_t> exponent;
  size_t exponent_bits = 0;
  std::vector<uint64_t> result = {};
};

// Each makes what depends on the modulus alone, as OpenSSL's Montgomery context does, and returns the rest of
// the work. The powers must last as long as that.
std::function<void()> on_words(SecretPower& power, const cpu::MontgomeryKernels& kernels,
                               size_t padded_words);
std::function<void()> on_digits(SecretPower& power, const DigitKernels& kernels);
// For one to eight powers, of any lengths.
std::function<void()> on_lanes(std::span<SecretPower> powers, const DigitKernels& kernels);

}  // namespace mulbench::modexp
