// Takes the place of the timed code in a build without the CPU back end.
#include "plugins/rainbow/study.h"

namespace mulbench::rainbow {

std::unique_ptr<plugin::Target> cpu_target() {
  return plugin::absent_target(plugin::BackEnd::Cpu);
}

}  // namespace mulbench::rainbow
