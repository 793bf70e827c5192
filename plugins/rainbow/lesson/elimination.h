// Gauss-Jordan elimination, a row at a time.
#pragma once

#include "engine/lesson/recorder.h"
#include "plugins/rainbow/oracle/signer.h"

namespace mulbench::rainbow {

// Of the cells in a column that is finished.
inline constexpr const char* kSettledRole = "settled";

// `view` is a grid that holds the system, and `unknowns` has a letter for each column. False if the system is
// singular. Throws std::logic_error unless it ends as the signer did.
bool show_elimination(lesson::Recorder& board, int view, const LayerSystem& system,
                      std::string_view unknowns);

}  // namespace mulbench::rainbow
