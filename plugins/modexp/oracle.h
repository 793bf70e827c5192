// OpenSSL's answer. It comes from BN_mod_exp_simple, which shares no Montgomery code with the peer `openssl`.
#pragma once

#include <memory>
#include <span>
#include <string>

#include <openssl/bn.h>

#include "plugins/modexp/problem.h"

namespace mulbench::modexp {

Bytes expected_answer(const Problem& problem);

// Both throw plugin::WrongResult.
void check_answer(const Problem& problem, const Bytes& answer);
void check_answer(const Problem& problem, const Bytes& answer, const Bytes& expected);

std::string oracle_version();

using BigNumber = std::unique_ptr<BIGNUM, decltype(&BN_free)>;
using BigContext = std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)>;

BigNumber big_number(const Bytes& integer);
BigContext big_context();
Bytes bytes_of(const BigNumber& number);
void require_openssl(bool succeeded);

}  // namespace mulbench::modexp
