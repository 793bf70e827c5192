#include "plugins/modexp/study.h"

MULBENCH_PLUGIN(mulbench::modexp::ModexpStudy)
