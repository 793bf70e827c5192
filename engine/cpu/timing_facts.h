// What a fair comparison must say of each side: which instructions it ran on, and whether it is
// constant-time.
#pragma once

#include "engine/cpu/code_path.h"
#include "engine/result.h"

namespace mulbench::cpu {

// With the fact `code_path`.
Facts own_facts(CodePath path, bool constant_time);

// For a library's `call`, which becomes its code path. Whether it is constant-time is the library's own word.
Facts peer_facts(const std::string& call, const std::string& instructions, bool constant_time);

// What OpenSSL's scalar assembly takes on this processor.
std::string scalar_instructions();

}  // namespace mulbench::cpu
