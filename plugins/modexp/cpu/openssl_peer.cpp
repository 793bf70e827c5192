#include <algorithm>
#include <array>
#include <cmath>

#include "engine/cpu/clock.h"
#include "engine/cpu/timing_facts.h"
#include "engine/plugin/openssl.h"
#include "plugins/modexp/cpu/strategies.h"

namespace mulbench::modexp {
namespace {

constexpr const char* kVariableTime = "BN_mod_exp_mont";
constexpr const char* kConstantTime = "BN_mod_exp_mont_consttime";

using Function = decltype(&BN_mod_exp_mont);

int without_montgomery(BIGNUM* result, const BIGNUM* base, const BIGNUM* exponent, const BIGNUM* modulus,
                       BN_CTX* context, BN_MONT_CTX* /*montgomery*/) {
  return BN_mod_exp(result, base, exponent, modulus, context);
}

class Openssl : public Calculation {
 public:
  Openssl(const Problem& problem, Function function)
      : function_(function),
        base_(openssl::big_number(problem.base)),
        exponent_(openssl::big_number(problem.exponent)),
        modulus_(openssl::big_number(problem.modulus)) {
    if (is_odd(problem.modulus)) {
      openssl::require(montgomery_ &&
                       BN_MONT_CTX_set(montgomery_.get(), modulus_.get(), context_.get()) == 1);
    }
  }

  void run() override {
    openssl::require(function_(result_.get(), base_.get(), exponent_.get(), modulus_.get(), context_.get(),
                               montgomery_.get()) == 1);
  }

  Bytes take_answer(size_t /*place*/) override {
    Bytes answer = openssl::bytes_of(*result_);
    openssl::require(BN_copy(result_.get(), modulus_.get()) != nullptr);
    return answer;
  }

  void run_with(const Openssl& other) {
    openssl::require(BN_mod_exp_mont_consttime_x2(result_.get(), base_.get(), exponent_.get(), modulus_.get(),
                                                  montgomery_.get(), other.result_.get(), other.base_.get(),
                                                  other.exponent_.get(), other.modulus_.get(),
                                                  other.montgomery_.get(), context_.get()) == 1);
  }

 private:
  Function function_;
  openssl::BigNumber base_;
  openssl::BigNumber exponent_;
  openssl::BigNumber modulus_;
  openssl::BigNumber result_ = openssl::big_number({});
  openssl::BigContext context_ = openssl::big_context();
  std::unique_ptr<BN_MONT_CTX, decltype(&BN_MONT_CTX_free)> montgomery_{BN_MONT_CTX_new(), &BN_MONT_CTX_free};
};

// A lone problem takes both places.
class OpensslPair : public Calculation {
 public:
  explicit OpensslPair(std::span<const Problem> problems)
      : pair_{Openssl(problems.front(), nullptr), Openssl(problems.back(), nullptr)} {}

  void run() override { pair_[0].run_with(pair_[1]); }
  Bytes take_answer(size_t place) override { return pair_.at(place).take_answer(0); }

 private:
  std::array<Openssl, 2> pair_;
};

// Otherwise the call makes its two powers one after the other. From version 3.1 it has two more sizes.
bool pair_runs_on_ifma(const Problem& problem) {
  const size_t bits = bit_length(problem.modulus);
  const bool has_size =
      bits == 1024 || ((bits == 1536 || bits == 2048) && OpenSSL_version_num() >= 0x30100000);
  return has_size && (bit_length(problem.exponent) + 63) / 64 == bits / 64 &&
         cpu::is_detected(cpu::CodePath::Ifma);
}

}  // namespace

Prepared prepare_openssl_pair(std::span<const Problem> problems) {
  if (!is_odd(problems.front().modulus) || !is_odd(problems.back().modulus)) {
    throw std::invalid_argument("the modulus is even, and Montgomery's method needs an odd one");
  }
  return {std::make_unique<OpensslPair>(problems),
          cpu::peer_facts("BN_mod_exp_mont_consttime_x2",
                          pair_runs_on_ifma(problems.front()) ? "AVX-512 IFMA" : cpu::scalar_instructions(),
                          true)};
}

Prepared prepare_openssl(const Settings& settings, const Problem& problem) {
  const auto by = [&](const char* name, Function function) {
    return Prepared{std::make_unique<Openssl>(problem, function),
                    cpu::peer_facts(name, cpu::scalar_instructions(), function == BN_mod_exp_mont_consttime)};
  };
  if (!is_odd(problem.modulus)) {
    return by("BN_mod_exp", without_montgomery);
  }
  return settings.code_path == kConstantTime ? by(kConstantTime, BN_mod_exp_mont_consttime)
                                             : by(kVariableTime, BN_mod_exp_mont);
}

// The constant-time call has hand-written code for some sizes, which depend on the version and the processor.
std::string fastest_openssl_call(const Problem& problem) {
  constexpr int kTrials = 9;
  if (!is_odd(problem.modulus)) {
    return kVariableTime;
  }
  std::array calls{Openssl(problem, BN_mod_exp_mont), Openssl(problem, BN_mod_exp_mont_consttime)};
  std::array least{HUGE_VAL, HUGE_VAL};
  for (int trial = 0; trial < kTrials; ++trial) {
    for (size_t call = 0; call < calls.size(); ++call) {
      least[call] = std::min(least[call], cpu::time_of([&] { calls[call].run(); }).busy_seconds);
    }
  }
  return least[1] < least[0] ? kConstantTime : kVariableTime;
}

}  // namespace mulbench::modexp
