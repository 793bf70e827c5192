// The names that figures give to a study's values.
#pragma once

#include <map>

#include "engine/description.h"

namespace mulbench::plugin {

using Labels = std::map<std::string, std::string>;

// Gives each choice that has no label the one that its name has here.
StudyDescription with_labels(StudyDescription study, const Labels& labels);

// Of the chips, moduli, peers and methods that several studies have. TabledStudy adds them.
const Labels& common_labels();

}  // namespace mulbench::plugin
