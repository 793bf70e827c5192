#include <algorithm>
#include <array>
#include <cmath>

#include "engine/cpu/clock.h"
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

  Bytes take_answer() override {
    Bytes answer = openssl::bytes_of(*result_);
    openssl::require(BN_copy(result_.get(), modulus_.get()) != nullptr);
    return answer;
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

}  // namespace

Prepared prepare_openssl(const Settings& settings, const Problem& problem) {
  const auto by = [&](const char* name, Function function) {
    return Prepared{std::make_unique<Openssl>(problem, function), {{"code_path", name}}};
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
