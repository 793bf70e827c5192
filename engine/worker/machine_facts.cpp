#include "engine/worker/machine_facts.h"

#include <cstdlib>

#include "engine/worker/system.h"

namespace mulbench::worker {

Facts machine_facts() {
  const Machine machine = this_machine();
  const char* host = std::getenv("MULBENCH_HOST");
  return {{"host", host != nullptr && *host != 0 ? host : machine.host},
          {"os", machine.os},
          {"cpu", machine.cpu},
          {"governor", machine.governor},
          {"power", machine.power},
          {"mulbench", MULBENCH_VERSION}};
}

}  // namespace mulbench::worker
