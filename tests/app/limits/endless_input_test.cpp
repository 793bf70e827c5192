// Input that has no line ends and no end.
#include "tests/app/program.h"
#include "tests/support/expect_error.h"
#include "tests/support/run_tool.h"

namespace mulbench::test {
namespace {

using testing::HasSubstr;

class EndlessInput : public Program {
 protected:
  // $0 is mulbench, and $1 its worker.
  static void shell(const std::string& command) {
    const std::string plugins = "MULBENCH_PLUGIN_PATH=" MULBENCH_TEST_PLUGINS;
    run_tool({"env", plugins, "sh", "-c", command, MULBENCH_PROGRAM, MULBENCH_WORKER});
  }
};

TEST_F(EndlessInput, EndsEval) {
  EXPECT_ERROR(std::runtime_error, shell(R"("$0" eval faulty strategy=right size=1 </dev/zero)"),
               "a line of standard input is longer than the limit of 256 MiB");
}

TEST_F(EndlessInput, EndsAWorker) {
  EXPECT_ERROR(std::runtime_error, shell(R"("$1" </dev/zero)"),
               "a request is longer than the limit of 256 MiB");
}

TEST_F(EndlessInput, IsNoReplyFromAWorker) {
  const Outcome outcome = mulbench("list --launcher cat --worker /dev/zero");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("the worker's reply is longer than the limit of 256 MiB"));
}

TEST_F(EndlessInput, IsNoSweepFile) {
  const Outcome outcome = mulbench("run /dev/zero");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("/dev/zero is larger than the limit of 4 MiB"));
}

}  // namespace
}  // namespace mulbench::test
