// What a shell offers on Tab. The scripts in resources/completions only pass the line and show the answer.
#pragma once

#include "app/commands/grammar.h"

namespace mulbench {

// For the command line up to the cursor: a line for each word that could come, with a tab and its summary.
// Empty where the shell should offer files. It starts no launcher and creates no database.
std::string completions(const Grammar& program, const std::string& line);

}  // namespace mulbench
