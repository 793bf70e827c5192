// Takes the place of the timed code in a build without the CPU back end.
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {

std::unique_ptr<plugin::Target> cpu_target() {
  return plugin::absent_target(plugin::BackEnd::Cpu);
}

}  // namespace mulbench::multiprecision
