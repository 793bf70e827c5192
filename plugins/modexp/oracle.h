// OpenSSL's answer. It comes from BN_mod_exp_simple, which shares no Montgomery code with the peer `openssl`.
#pragma once

#include "plugins/modexp/problem.h"

namespace mulbench::modexp {

Bytes expected_answer(const Problem& problem);

// Both throw plugin::WrongResult.
void check_answer(const Problem& problem, const Bytes& answer);
void check_answer(const Problem& problem, const Bytes& answer, const Bytes& expected);

}  // namespace mulbench::modexp
