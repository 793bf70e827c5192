#include "plugins/modexp/inputs.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/plugin/openssl.h"
#include "engine/plugin/study.h"

namespace mulbench::modexp {
namespace {

using plugin::Random;

Bytes random_integer(size_t bits, Random& random) {
  Bytes integer(bits / 8);
  std::ranges::generate(integer, [&] { return static_cast<uint8_t>(random()); });
  return integer;
}

// Runs of one to eight equal bytes, so that digits of every width are 0, 1, b/2 or b-1.
Bytes edge_integer(size_t bits, Random& random) {
  Bytes integer;
  while (integer.size() < bits / 8) {
    const auto byte = std::to_array<uint8_t>({0, 0, 1, 0x7f, 0x80, 0xfe, 0xff, 0xff, 0xff})[random() % 9];
    integer.insert(integer.end(), byte == 0 || byte == 0xff ? 1 + random() % 8 : 1, byte);
  }
  integer.resize(bits / 8);
  return integer;
}

Bytes balanced_exponent(size_t bits, Random& random) {
  Bytes exponent((bits + 7) / 8);
  size_t ones = (bits + 1) / 2;
  for (size_t left = bits; left > 0; --left) {
    if (left == bits || random() % left < ones) {
      exponent[(left - 1) / 8] |= 1U << (left - 1) % 8;
      --ones;
    }
  }
  return exponent;
}

Bytes shaped(Bytes modulus, const Settings& settings) {
  const PaperMethod* method = settings.method();
  const bool needs_diminished = method != nullptr && method->form == Form::Diminished;
  const bool diminished = settings.shape == "diminished" || (settings.shape == "paper" && needs_diminished);
  if (needs_diminished && !diminished) {
    throw plugin::Skip(
        fmt::format("{} needs a modulus of diminished-radix shape; use shape=diminished", settings.strategy));
  }
  const bool is_secret = settings.strategy == "tuned-constant-time" || settings.strategy == "tuned-batch" ||
                         settings.strategy == "openssl-pair";
  if ((is_secret || (method != nullptr && method->form == Form::Odd)) && settings.shape == "even") {
    throw plugin::Skip(
        fmt::format("{} needs an odd modulus; use shape=odd, or classical or barrett", settings.strategy));
  }
  modulus.back() |= 0x80U;
  modulus.front() = settings.shape == "even" ? modulus.front() & 0xfeU : modulus.front() | 1U;
  if (diminished) {
    const size_t top_bits = settings.delta * settings.digit_bits;
    if (settings.bits % settings.digit_bits != 0 || top_bits >= settings.bits) {
      throw plugin::Skip(fmt::format(
          "a diminished-radix modulus has whole digits, and more than delta = {} of them, which {} bits in "
          "{}-bit digits do not give; use more bits or narrower digits",
          settings.delta, settings.bits, settings.digit_bits));
    }
    std::fill_n(modulus.rbegin(), top_bits / 8, 0xff);
  }
  return modulus;
}

}  // namespace

std::vector<Problem> measured_problems(const Settings& settings, uint64_t seed, size_t count) {
  Random random(seed);
  std::vector<Problem> problems;
  while (problems.size() < count) {
    Bytes base = random_integer(settings.bits, random);
    base.at(base.size() - 1) &= 0x7fU;  // below a modulus of any shape
    problems.push_back({base, balanced_exponent(settings.exponent_bits, random),
                        shaped(random_integer(settings.bits, random), settings)});
  }
  return problems;
}

std::vector<Problem> edge_problems(const Settings& settings, uint64_t seed) {
  Random random(seed);
  const auto edge = [&] { return edge_integer(settings.bits, random); };
  const auto largest_base = [](const Bytes& modulus) {
    Bytes base = modulus;
    for (size_t byte = 0; base[byte]-- == 0; ++byte) {
    }
    return Problem{base, {3}, modulus};
  };
  const Bytes ones(settings.bits / 8, 0xff);
  return {largest_base(shaped(ones, settings)),   largest_base(shaped(Bytes(settings.bits / 8), settings)),
          largest_base(shaped(edge(), settings)), {edge(), {5}, shaped(edge(), settings)},
          {{}, {1}, shaped(edge(), settings)},    {ones, {}, shaped(edge(), settings)}};
}

Problem carry_heavy_problem(const Settings& settings, Random& random) {
  using namespace openssl;
  Problem problem{plugin::carry_heavy_integer(settings.bits / 8, random),
                  {static_cast<uint8_t>(2 + random() % 2)},
                  shaped(plugin::carry_heavy_integer(settings.bits / 8, random), settings)};
  const BigNumber base = big_number(problem.base);
  const BigNumber modulus = big_number(problem.modulus);
  const BigContext context = big_context();
  if (random() % 4 == 0) {
    require(BN_mod_sub(base.get(), modulus.get(), base.get(), modulus.get(), context.get()) == 1);
  }
  if (is_odd(problem.modulus) && random() % 2 == 0) {
    const std::unique_ptr<BN_MONT_CTX, Freeing<BN_MONT_CTX_free>> form(BN_MONT_CTX_new());
    require(form && BN_MONT_CTX_set(form.get(), modulus.get(), context.get()) == 1 &&
            BN_from_montgomery(base.get(), base.get(), form.get(), context.get()) == 1);
  }
  problem.base = bytes_of(*base);
  return problem;
}

}  // namespace mulbench::modexp
