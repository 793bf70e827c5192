// The text that a GPU's compiler is given.
#pragma once

#include <string_view>

#include "engine/user_code.h"

namespace mulbench::gpu {

// The macros as #define lines, then any user's code, then ours. No name or value of the user's then passes
// through a command line or an option string, which nvcc hands to a shell. Their includes are put in place,
// and the compiler's messages have their files' names and lines.
std::string whole_source(std::string_view macros, const UserCode* code, std::string_view ours);

}  // namespace mulbench::gpu
