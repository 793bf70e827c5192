// Tables as papers and serial monitors print them.
#pragma once

#include <string>
#include <string_view>

namespace mulbench {

bool is_latex(std::string_view text);

// Turns a Markdown table or a LaTeX tabular into cells parted by tabs, and returns whether it was one. Takes
// off the timestamps of Arduino's serial monitor. Each row stays on its line. Throws InputError for a second
// table.
bool make_plain(std::string& text);

}  // namespace mulbench
