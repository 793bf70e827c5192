// A worker's replies to `measure`. Whatever they are, each point ends, and is stored as the runner holds it.
#include "engine/runner/runner.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/samples.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::fuzz {
namespace {

void check(const std::string& lines) {
  const test::TemporaryDirectory folder;
  Store store(folder / "runs.db");
  Run run = pending_toy_run();
  store.add_run(run);
  run_pending_points(run, store, workers_that_say(lines), {.jobs = 1});
  require(run.tally().pending == 0, "each point ends");
  require(store.load_run(run.header.id).points == run.points, "the store has what the runner has");
  check_usable(run);
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ_JSON(mulbench::fuzz::check)
