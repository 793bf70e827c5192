#include <ctime>

#include <sys/resource.h>

#include "engine/cpu/clock.h"

namespace mulbench::cpu {

ThreadUse thread_use() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  rusage usage{};
#ifdef RUSAGE_THREAD
  getrusage(RUSAGE_THREAD, &usage);
#endif
  return {static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec), usage.ru_nivcsw};
}

}  // namespace mulbench::cpu
