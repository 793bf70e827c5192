// Chooses the code path of `tuned`, `tuned-constant-time` and `tuned-batch`.
#include "plugins/modexp/cpu/tuned.h"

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

std::unique_ptr<Calculation> variable_time(KernelCalculation<uint64_t>::Kernel kernel,
                                           const Problem& problem) {
  const Operands operands = operands_for(problem, {Form::Odd, 64});
  return std::make_unique<KernelCalculation<uint64_t>>(std::move(kernel), operands,
                                                       tuned_scratch_bound(operands.digits));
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
  // `prepare` gives the work for this many of the powers at a time.
  SecretCalculation(std::span<const Problem> problems, size_t at_once,
                    const std::function<std::function<void()>(std::span<SecretPower>)>& prepare) {
    for (const Problem& problem : problems) {
      const Operands& operands = operands_.emplace_back(operands_for(problem, {Form::Odd, 64}));
      powers_.push_back(
          {words_of(operands.base), words_of(operands.modulus), operands.exponent, operands.exponent_bits});
    }
    for (size_t first = 0; first < powers_.size(); first += at_once) {
      work_.push_back(prepare(std::span(powers_).subspan(first, at_once)));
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

std::unique_ptr<Calculation> prepare_on_digits(const std::string& strategy, std::span<const Problem> problems,
                                               const DigitKernels& kernels) {
  if (strategy == kTunedStrategy) {
    return variable_time([&kernels](const Power<uint64_t>& power) { digit_power(power, kernels); },
                         problems.front());
  }
  return std::make_unique<SecretCalculation>(problems, problems.size(), [&](std::span<SecretPower> powers) {
    return strategy == "tuned-batch" ? on_lanes(powers, kernels) : on_digits(powers.front(), kernels);
  });
}

Prepared prepare_constant_time(const Settings& settings, std::span<const Problem> problems) {
  const CodePath path = settings.strategy == "tuned-batch" ? cpu::code_path_for(settings.code_path)
                                                           : path_for(settings, problems.front());
#ifdef MULBENCH_X86_KERNELS
  if (path == CodePath::Ifma) {
    return {prepare_on_digits(settings.strategy, problems, kIfmaKernels), cpu::own_facts(path, true)};
  }
#endif
  const auto prepare = [&](std::span<SecretPower> one) {
#ifdef MULBENCH_X86_KERNELS
    if (path == CodePath::Mulx) {
      const auto [kernels, padded] = cpu::mulx_kernels_for(one.front().modulus.size());
      return on_words(one.front(), kernels, padded);
    }
#endif
    return on_words(one.front(), portable_montgomery(), one.front().modulus.size());
  };
  return {std::make_unique<SecretCalculation>(problems, 1, prepare), cpu::own_facts(path, true)};
}

Prepared prepare_tuned(const Settings& settings, const Problem& problem) {
  const CodePath path = path_for(settings, problem);
  if (!is_odd(problem.modulus)) {
    Prepared fallback = prepare_method({.strategy = "barrett", .digit_bits = 64}, problem);
    fallback.environment = cpu::own_facts(CodePath::Portable, false);
    fallback.environment["code_path"] = "barrett, as the modulus is even";
    return fallback;
  }
#ifdef MULBENCH_X86_KERNELS
  if (path != CodePath::Portable) {
    return {path == CodePath::Ifma ? prepare_on_digits(kTunedStrategy, {&problem, 1}, kIfmaKernels)
                                   : variable_time(mulx_power, problem),
            cpu::own_facts(path, false)};
  }
#endif
  return {variable_time(portable_power, problem), cpu::own_facts(path, false)};
}

}  // namespace mulbench::modexp
