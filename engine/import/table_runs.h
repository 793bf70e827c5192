// A table as runs: our own CSV, or a user's numbers from a paper or a board.
#pragma once

#include "engine/import/records.h"
#include "engine/import/request.h"
#include "engine/run/run.h"

namespace mulbench {

inline constexpr size_t kMaxTableBytes = 256U << 20U;

// One run for each study, or for each run of our own CSV. Where two sources give a figure for the same point,
// each source has its own run. A run's UUID follows from what its rows say, so that the same numbers are
// known again however the file was saved. Throws InputError or Ambiguity, naming the line.
std::vector<Run> runs_in_table(std::string_view text, const Header& header, const ImportFile& file,
                               const ImportServices& services, std::vector<std::string>& notes);

}  // namespace mulbench
