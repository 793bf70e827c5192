// Clusters, containers and package managers.
#include <sched.h>

#include "tests/app/safety/fixture.h"

namespace mulbench::test {
namespace {

#ifdef __linux__
TEST_F(Safety, TheDefaultThreadsFollowTheAffinityMask) {
  const Outcome plan = mulbench("plan x25519 target=cpu strategy=tuned", {.prepare = [] {
                                  cpu_set_t one{};
                                  CPU_SET(sched_getcpu(), &one);
                                  sched_setaffinity(0, sizeof one, &one);
                                }});
  EXPECT_THAT(plan.out, AllOf(HasSubstr("\"threads\":1}"), Not(HasSubstr("\"threads\":2}"))));
}
#endif

TEST_F(Safety, ALauncherThatStartsTwoWorkersIsToldToStartOne) {
  // As srun does, it gives its input to each task. The point hangs, so the slower task has time to answer.
  fs::permissions(home_.write("srun", "#!/bin/sh\nmkfifo $$\n\"$@\" <$$ &\ntee $$ | \"$@\"\n"),
                  fs::perms::owner_all);
  EXPECT_THAT(with_compiler("run faulty strategy=hang size=1 --launcher ./srun").err,
              HasSubstr("add --ntasks=1"));
}

TEST_F(Safety, HomebrewsUserIsAskedToTrustTheTap) {
  fs::permissions(home_.write("brew", "#!/bin/sh\necho \"brew $*\" >&2\n[ \"$1\" != tap ]\n"),
                  fs::perms::owner_all);
  const std::string output = run_tool(
      {"bash", "-c",
       R"(PATH=$0:$PATH; . "$1"; install_with_homebrew cmake osx-cross/avr/avr-gcc@9 || echo stopped)",
       home_.path(), fs::path(MULBENCH_SOURCE) / "scripts/common.sh"});
  EXPECT_THAT(output,
              AllOf(HasSubstr("brew install cmake\n"), HasSubstr("run 'brew trust osx-cross/avr'"),
                    HasSubstr("stopped"), Not(HasSubstr("\nbrew trust")), Not(HasSubstr("osx-cross/avr/"))));
}

}  // namespace
}  // namespace mulbench::test
