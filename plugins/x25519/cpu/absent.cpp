// Takes the place of the timed code in a build without the CPU back end.
#include "engine/plugin/back_ends.h"
#include "plugins/x25519/cpu/cpu_target.h"

namespace mulbench::x25519 {

std::unique_ptr<Implementation> open_cpu(const Point& /*point*/) {
  plugin::skip_without(plugin::BackEnd::Cpu);
}

std::vector<Requirement> cpu_requirements() {
  return {plugin::requirement_of(plugin::BackEnd::Cpu)};
}

}  // namespace mulbench::x25519
