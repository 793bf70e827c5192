#include "plugins/modexp/oracle.h"

#include <array>

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include "engine/hex.h"
#include "engine/plugin/study.h"

namespace mulbench::modexp {

void require_openssl(bool succeeded) {
  if (!succeeded) {
    throw std::runtime_error("OpenSSL could not exponentiate");
  }
}

BigNumber big_number(const Bytes& integer) {
  BigNumber number(BN_lebin2bn(integer.data(), static_cast<int>(integer.size()), nullptr), &BN_free);
  require_openssl(number != nullptr);
  return number;
}

BigContext big_context() {
  BigContext context(BN_CTX_new(), &BN_CTX_free);
  require_openssl(context != nullptr);
  return context;
}

Bytes bytes_of(const BigNumber& number) {
  Bytes integer(BN_num_bytes(number.get()));
  require_openssl(integer.empty() ||
                  BN_bn2lebinpad(number.get(), integer.data(), static_cast<int>(integer.size())) >= 0);
  return integer;
}

Bytes expected_answer(const Problem& problem) {
  const BigNumber answer = big_number({});
  require_openssl(BN_mod_exp_simple(answer.get(), big_number(problem.base).get(),
                                    big_number(problem.exponent).get(), big_number(problem.modulus).get(),
                                    big_context().get()) == 1);
  return bytes_of(answer);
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

std::string oracle_version() {
  return std::string("OpenSSL ") + OpenSSL_version(OPENSSL_VERSION_STRING);
}

}  // namespace mulbench::modexp
