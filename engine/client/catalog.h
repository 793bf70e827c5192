// The studies that a worker offers.
#pragma once

#include "engine/client/worker_client.h"
#include "engine/description.h"

namespace mulbench {

struct BrokenPlugin {
  std::string id;
  std::string reason;
};

struct Catalog {
  std::vector<StudyDescription> studies;
  std::vector<BrokenPlugin> broken;

  // Throws UsageError naming the valid studies and the nearest, or InputError if its plugin is broken.
  [[nodiscard]] const StudyDescription& study(std::string_view id) const;
};

// A plugin that fails or crashes is listed as broken, and the others still load. Describing a study may
// start a GPU driver, so if `wanted` is one of them the others are left out.
Catalog load_catalog(const WorkerFactory& workers, const std::string& wanted = {});

}  // namespace mulbench
