// What tables and figures in LaTeX share.
#pragma once

#include <string>

namespace mulbench {

// Prints the text as it is, whatever it holds.
std::string latex_escaped(std::string_view text);
// The lines that must come before LaTeX with such text in it. Mostly there are none.
std::string macros_for(const std::string& latex);

// Starts a file that can be \input into a paper or compiled on its own. The caller goes on with the preamble,
// defines
// \mulbenchend, and ends it with \begin{document}\fi. The file's last line is \mulbenchend.
std::string latex_opening(std::string_view packages);

}  // namespace mulbench
