#pragma once

#include "engine/client/catalog.h"
#include "engine/store/store.h"

namespace mulbench {

// What the window and the commands work with.
struct Lab {
  Store& store;
  const Catalog& catalog;
  WorkerFactory workers;
};

}  // namespace mulbench
