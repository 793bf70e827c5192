// Takes the place of the timed code in a build without the CPU back end.
#include "engine/plugin/back_ends.h"
#include "plugins/modexp/cpu/cpu_target.h"

namespace mulbench::modexp {

std::unique_ptr<plugin::OpenPoint> open_cpu(const Settings& /*settings*/, uint64_t /*seed*/) {
  plugin::skip_without(plugin::BackEnd::Cpu);
}

Bytes solve_on_cpu(const Settings& /*settings*/, const Problem& /*problem*/) {
  plugin::skip_without(plugin::BackEnd::Cpu);
}

std::vector<Requirement> cpu_requirements() {
  return {plugin::requirement_of(plugin::BackEnd::Cpu)};
}

}  // namespace mulbench::modexp
