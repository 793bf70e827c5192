#include "plugins/modmul/study.h"

MULBENCH_PLUGIN(mulbench::modmul::ModmulStudy)
