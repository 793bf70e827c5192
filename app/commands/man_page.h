#pragma once

#include "app/commands/grammar.h"

namespace mulbench {

// mulbench(1), in roff.
std::string man_page(const Grammar& program);

}  // namespace mulbench
