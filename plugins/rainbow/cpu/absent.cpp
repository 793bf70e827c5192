// Takes the place of the timed code in a build without the CPU back end.
#include "engine/plugin/back_ends.h"
#include "plugins/rainbow/cpu/cpu_machine.h"

namespace mulbench::rainbow {

std::unique_ptr<Machine> cpu_machine(const Variant& /*variant*/, const Pieces& /*pieces*/) {
  plugin::skip_without(plugin::BackEnd::Cpu);
}

Requirement avx2_requirement() {
  return plugin::requirement_of(plugin::BackEnd::Cpu);
}

}  // namespace mulbench::rainbow
