#include "engine/machines.h"

namespace mulbench {

std::string timing_machine(const StudyDescription& study, const PointResult& result) {
  const auto host = result.environment.find("host");
  return host != result.environment.end() && study.is_timed(result.point) ? host->second : "";
}

std::set<std::string> timing_machines(const Run& run) {
  std::set<std::string> machines;
  if (run.study.timed_when) {
    for (const PointResult& result : run.points) {
      if (result.status == Status::Ok) {
        machines.insert(timing_machine(run.study, result));
      }
    }
  }
  machines.erase("");
  return machines;
}

}  // namespace mulbench
