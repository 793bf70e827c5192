#include "engine/plugin/study.h"
#include "plugins/modexp/avr/job.h"

namespace mulbench::modexp {

AvrJob tuned_job(const Problem& /*problem*/) {
  throw plugin::Skip("tuned does not run on atmega128; use target=cpu");
}

}  // namespace mulbench::modexp
