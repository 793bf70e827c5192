#include "plugins/modexp/oracle.h"

#include "engine/hex.h"
#include "engine/plugin/openssl.h"
#include "engine/plugin/study.h"

namespace mulbench::modexp {

Bytes expected_answer(const Problem& problem) {
  using openssl::big_number;
  const openssl::BigNumber answer = big_number();
  openssl::require(BN_mod_exp_simple(answer.get(), big_number(problem.base).get(),
                                     big_number(problem.exponent).get(), big_number(problem.modulus).get(),
                                     openssl::big_context().get()) == 1);
  return openssl::bytes_of(*answer);
}

void check_answer(const Problem& problem, const Bytes& answer) {
  check_answer(problem, answer, expected_answer(problem));
}

void check_answer(const Problem& problem, const Bytes& answer, const Bytes& expected) {
  if (answer != expected) {
    throw plugin::WrongResult("the result differs from OpenSSL's",
                              {{"base", hex_of_integer(problem.base)},
                               {"exponent", hex_of_integer(problem.exponent)},
                               {"modulus", hex_of_integer(problem.modulus)},
                               {"expected", hex_of_integer(expected)},
                               {"result", hex_of_integer(answer)}});
  }
}

}  // namespace mulbench::modexp
