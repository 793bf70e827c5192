#include "plugins/rainbow/study.h"

MULBENCH_PLUGIN(mulbench::rainbow::RainbowStudy)
