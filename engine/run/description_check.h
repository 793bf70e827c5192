#pragma once

#include "engine/description.h"

namespace mulbench {

// Every way in which a description, its published figures and its claims contradict each other.
std::vector<std::string> inconsistencies(const StudyDescription& study);

}  // namespace mulbench
