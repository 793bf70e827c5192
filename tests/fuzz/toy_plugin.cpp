#include "tests/engine/lesson/toy_lesson.h"

MULBENCH_PLUGIN(mulbench::lesson::test::ToyStudy)
