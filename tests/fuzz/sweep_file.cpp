#include "engine/client/sweep_file.h"

#include "engine/errors.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/samples.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::fuzz {
namespace {

void check(const std::string& text) {
  static test::TemporaryDirectory folder;
  Sweep sweep;
  int64_t count = 0;
  try {
    sweep = read_sweep_file(folder.write("sweep.toml", text), sample_catalog());
    count = count_points(sample_catalog().study(sweep.study), sweep);
  } catch (const InputError&) {
    return;
  }
  require(count > 1000 || std::ssize(expand(sample_catalog().study(sweep.study), sweep)) == count,
          "the count is that of the points");
  write_sweep_file(folder / "saved.toml", sweep);
  const Sweep saved = read_sweep_file(folder / "saved.toml", sample_catalog());
  require(saved.study == sweep.study && saved.seed == sweep.seed && saved.axes == sweep.axes,
          "a sweep reads back as it is saved");
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ(mulbench::fuzz::check)
