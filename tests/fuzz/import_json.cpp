// Exported runs, and workers' replies to plans.
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/properties.h"

namespace mulbench::fuzz {
namespace {

void check(const std::string& bytes) {
  check_import(bytes, {});
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ_JSON(mulbench::fuzz::check)
