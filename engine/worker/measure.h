#pragma once

#include <functional>

#include "engine/description.h"
#include "engine/worker/plugins.h"

namespace mulbench::worker {

// Answers a `measure` request: opens its points, samples them and closes them.
Json measure(Plugin& plugin, const StudyDescription& study, const Json& request,
             const std::function<void(const std::string&)>& on_progress);

}  // namespace mulbench::worker
