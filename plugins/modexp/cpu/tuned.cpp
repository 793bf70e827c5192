// Chooses the code path of `tuned`, `tuned-constant-time` and `tuned-batch`.
#include "plugins/modexp/cpu/tuned.h"

#include <array>

#include "engine/cpu/timing_facts.h"
#include "plugins/modexp/cpu/constant_time.h"
#include "plugins/modexp/cpu/strategies.h"

namespace mulbench::modexp {
namespace {

using cpu::CodePath;

CodePath path_for(const Settings& settings, const Problem& problem) {
  constexpr size_t kIfmaFromBits = 449;  // below this size, mulx is faster
  return cpu::code_path_for(settings.code_path,
                            bit_length(problem.modulus) >= kIfmaFromBits ? CodePath::Ifma : CodePath::Mulx);
}

std::vector<uint64_t> words_of(const Bytes& integer) {
  std::vector<uint64_t> words(integer.size() / 8);
  for (size_t byte = 0; byte < integer.size(); ++byte) {
    words[byte / 8] |= uint64_t{integer[byte]} << 8 * (byte % 8);
  }
  return words;
}

class SecretCalculation : public Calculation {
 public:
  SecretCalculation(std::span<const Problem> problems, [[maybe_unused]] CodePath path,
                    [[maybe_unused]] bool is_batch) {
    for (const Problem& problem : problems) {
      const Operands& operands = operands_.emplace_back(operands_for(problem, {Form::Odd, 64}));
      powers_.push_back(
          {words_of(operands.base), words_of(operands.modulus), operands.exponent, operands.exponent_bits});
    }
#ifdef MULBENCH_X86_KERNELS
    if (path == CodePath::Ifma) {
      work_ = {is_batch ? on_lanes(powers_, kIfmaKernels) : on_digits(powers_.front(), kIfmaKernels)};
    }
    for (size_t index = 0; path == CodePath::Mulx && index < powers_.size(); ++index) {
      const auto [kernels, padded] = cpu::mulx_kernels_for(powers_[index].modulus.size());
      work_.push_back(on_words(powers_[index], kernels, padded));
    }
#endif
    for (size_t index = 0; path == CodePath::Portable && index < powers_.size(); ++index) {
      work_.push_back(on_words(powers_[index], portable_montgomery(), powers_[index].modulus.size()));
    }
  }

  void run() override {
    for (const std::function<void()>& each : work_) {
      each();
    }
  }

  Bytes take_answer(size_t place) override {
    std::vector<uint64_t>& words = powers_[place].result;
    Bytes result(8 * words.size());
    for (size_t byte = 0; byte < result.size(); ++byte) {
      result[byte] = static_cast<uint8_t>(words[byte / 8] >> 8 * (byte % 8));
    }
    std::ranges::fill(words, ~uint64_t{0});
    return operands_[place].answer_from(result);
  }

 private:
  std::vector<Operands> operands_;
  std::vector<SecretPower> powers_;
  std::vector<std::function<void()>> work_;
};

}  // namespace

Prepared prepare_constant_time(const Settings& settings, std::span<const Problem> problems) {
  const bool is_batch = settings.strategy == "tuned-batch";
  const CodePath path =
      is_batch ? cpu::code_path_for(settings.code_path) : path_for(settings, problems.front());
  return {std::make_unique<SecretCalculation>(problems, path, is_batch), cpu::own_facts(path, true)};
}

Prepared prepare_tuned(const Settings& settings, const Problem& problem) {
  const CodePath path = path_for(settings, problem);
  auto* power = portable_power;
#ifdef MULBENCH_X86_KERNELS
  const auto ifma_power = +[](const Power<uint64_t>& each) { digit_power(each, kIfmaKernels); };
  power = std::array{portable_power, mulx_power, ifma_power}.at(static_cast<size_t>(path));
#endif
  if (!is_odd(problem.modulus)) {
    Prepared fallback = prepare_method({.strategy = "barrett", .digit_bits = 64}, problem);
    fallback.environment["code_path"] = "barrett, as the modulus is even";
    return fallback;
  }
  const Operands operands = operands_for(problem, {Form::Odd, 64});
  return {
      std::make_unique<KernelCalculation<uint64_t>>(power, operands, tuned_scratch_bound(operands.digits)),
      cpu::own_facts(path, false)};
}

}  // namespace mulbench::modexp
