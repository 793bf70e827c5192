// Takes the place of the timed code in a build without the CPU back end.
#include "plugins/x25519/cpu/cpu_target.h"
#include "plugins/x25519/study.h"

namespace mulbench::x25519 {

std::unique_ptr<plugin::Target> cpu_target() {
  return plugin::absent_target(plugin::BackEnd::Cpu);
}

std::unique_ptr<Implementation> open_cpu(const Point& /*point*/) {
  plugin::skip_without(plugin::BackEnd::Cpu);
}

}  // namespace mulbench::x25519
