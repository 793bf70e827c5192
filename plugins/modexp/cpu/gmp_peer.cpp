#include "engine/cpu/timing_facts.h"
#include "engine/plugin/study.h"
#include "plugins/modexp/cpu/strategies.h"

#ifdef MULBENCH_HAVE_GMP
#include <gmp.h>
#endif

namespace mulbench::modexp {

#ifdef MULBENCH_HAVE_GMP

namespace {

struct Integer {
  explicit Integer(const Bytes& bytes) {
    mpz_init(value);
    mpz_import(value, bytes.size(), -1, 1, 0, 0, bytes.data());
  }
  ~Integer() { mpz_clear(value); }
  Integer(const Integer&) = delete;
  Integer& operator=(const Integer&) = delete;

  mpz_t value;
};

// GMP has no context to prepare, and mpz_powm is faster than the constant-time mpz_powm_sec.
class Gmp : public Calculation {
 public:
  explicit Gmp(const Problem& problem)
      : base_(problem.base),
        exponent_(problem.exponent),
        modulus_(problem.modulus),
        result_(problem.modulus) {}

  void run() override { mpz_powm(result_.value, base_.value, exponent_.value, modulus_.value); }

  Bytes take_answer(size_t /*place*/) override {
    Bytes answer(mpz_sizeinbase(result_.value, 256));
    mpz_export(answer.data(), nullptr, -1, 1, 0, 0, result_.value);
    mpz_set(result_.value, modulus_.value);
    return trimmed(answer);
  }

 private:
  Integer base_;
  Integer exponent_;
  Integer modulus_;
  Integer result_;
};

}  // namespace

Prepared prepare_gmp(const Problem& problem) {
  Facts facts = cpu::peer_facts("mpz_powm", "scalar code", false);
  facts["gmp"] = gmp_version;
  return {std::make_unique<Gmp>(problem), facts};
}

Requirement gmp_requirement() {
  return {"GMP", true, gmp_version};
}

#else

Prepared prepare_gmp(const Problem& /*problem*/) {
  throw plugin::Skip("this build has no GMP; " + gmp_requirement().detail);
}

Requirement gmp_requirement() {
  return {"GMP", false, "install libgmp-dev and build again"};
}

#endif

}  // namespace mulbench::modexp
