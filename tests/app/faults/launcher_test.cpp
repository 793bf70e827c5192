// Workers behind mock launchers, and job arrays with a mock sbatch. scripts/check-slurm has the real ones.
#include <csignal>

#include <gmock/gmock.h>

#include "tests/app/program.h"
#include "tests/support/run_tool.h"

namespace mulbench::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Launchers : public Program {
 protected:
  // The option that names a script with this body.
  std::string launcher(const std::string& name, const std::string& body) {
    fs::permissions(home_.write(name, "#!/bin/sh\n" + body + '\n'), fs::perms::owner_all);
    return " --launcher ./" + name;
  }

  // Like ssh, it stays between the two, and its exit status says little.
  std::string on_host(const std::string& host) {
    return launcher(host, "MULBENCH_HOST=" + host + R"( "$@"; exit 255)");
  }

  std::string rows(const std::string& arguments) { return mulbench(arguments + " --format csv").out; }

  void run_part(const std::string& folder, int part, const std::string& host) {
    run_tool({"env", "SLURM_JOB_ID=7", "SLURM_ARRAY_TASK_ID=" + std::to_string(part), "MULBENCH_HOST=" + host,
              std::string("MULBENCH_PLUGIN_PATH=") + MULBENCH_TEST_PLUGINS, "sh",
              home_ / folder / "job.sbatch"});
  }
};

TEST_F(Launchers, GiveTheLocalRowsAndRecordTheirMachine) {
  const std::string sweep = "run faulty mode=exact,timed strategy=right,wrong,chatty";
  EXPECT_EQ(rows(sweep + on_host("gpubox")), rows(sweep + " --db local"));
  EXPECT_THAT(mulbench("show 1").out, HasSubstr("gpubox"));
  EXPECT_EQ(mulbench("eval faulty strategy=right" + on_host("gpubox"), {"{\"a\":5}\n"}).out,
            "{\"result\":25}\n");
}

TEST_F(Launchers, TheStudiesAndTheWorkerAreThoseOfTheOtherMachine) {
  fs::create_symlink(MULBENCH_WORKER, home_ / "far-worker");
  const std::string bare =
      launcher("bare", R"(echo "$@" >given; MULBENCH_PLUGIN_PATH= exec "$@")") + " --worker ./far-worker";
  EXPECT_THAT(mulbench("list" + bare).out, AllOf(HasSubstr("multiprecision"), Not(HasSubstr("faulty"))));
  EXPECT_EQ(read_file(home_ / "given"), "./far-worker\n");
  EXPECT_EQ(mulbench("run faulty" + bare).status, 2);
}

TEST_F(Launchers, NoShellReadsTheCommand) {
  const std::string record = launcher("record", R"(printf '[%s]' "$1" "$2" "$3" "$4" >given; exec "$5")");
  EXPECT_EQ(mulbench("list faulty" + record + "\t$HOME;>made\t'a\tb'\"c\\\"\"\t*\t\"\"").status, 0);
  EXPECT_EQ(read_file(home_ / "given"), "[$HOME;>made][a\tbc\"][*][]");
  EXPECT_EQ(mulbench("list --launcher ./record'").status, 2);
  EXPECT_EQ(mulbench("list --launcher ''").status, 2);
}

TEST_F(Launchers, ASweepFileCannotNameOne) {
  launcher("marks", R"(: >ran; exec "$@")");
  home_.write("sweep.toml", "study = 'faulty'\nlauncher = './marks'\n");
  EXPECT_THAT(mulbench("run sweep.toml").err, HasSubstr("unknown key 'launcher'"));
  EXPECT_FALSE(fs::exists(home_ / "ran"));
}

TEST_F(Launchers, BannersGoToStandardError) {
  const Outcome outcome = mulbench(
      "run faulty --format csv" +
      launcher("banner", R"(printf 'Welcome\r\n\n{"error":"motd"}\n[1]\n\377 no newline'; "$@"; echo Bye)"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Welcome"), HasSubstr("no newline")));
  EXPECT_EQ(outcome.out, rows("run faulty --db local"));
}

TEST_F(Launchers, APluginsMishapStillFailsOnlyItsPoint) {
  const std::string sweep = "run faulty strategy=crash,segfault,exit,greedy,right size=2 --memory-limit 200";
  const std::string launched = rows(sweep + on_host("gpubox"));
  EXPECT_THAT(launched, AllOf(HasSubstr("signal 9"), HasSubstr("signal 11"), HasSubstr("exit status 3"),
                              HasSubstr("memory limit"), HasSubstr("right,2,cost,4,")));
  EXPECT_EQ(launched, rows(sweep + " --db local"));
}

TEST_F(Launchers, TimeInAQueueIsNotThePoints) {
  const std::string queue = launcher("queue", R"([ -e seen ] && /bin/sleep 2; : >seen; exec "$@")");
  EXPECT_THAT(mulbench("run faulty strategy=right,hang size=1 --time-limit 1.5" + queue).err,
              HasSubstr("1 ok, 1 failed"));
}

TEST_F(Launchers, OneThatStartsNoWorkerSaysWhyAndStoresNothing) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {" --launcher ./missing", "`./missing` cannot be started"},
      {launcher("refuses", "exit 255"), "exit status 255 before a worker answered"},
      {launcher("stuck", "read -r a; read -r b; read -r c") + " --wait-limit 0.1", "wait limit of 0.1 s"},
      {launcher("terminal", "exec /bin/cat"), "echoes its input"},
      {launcher("old", R"(echo '{"tag":"greeting","protocol":1,"watched":true}'; read -r a)"),
       "older mulbench-worker"}};
  for (const auto& [option, cause] : cases) {
    const Outcome outcome = mulbench("run faulty" + option);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(mulbench("show last").status, 1);
  EXPECT_THAT(mulbench("doctor --launcher ./missing").out, HasSubstr("cannot be started"));
}

TEST_F(Launchers, OneThatDropsLeavesItsPointsPending) {
  const std::string sweep = "run faulty strategy=right,hang size=1,2 --format csv";
  const std::string link = launcher("link", R"(echo $$ >pid; "$@"; exit 255)");
  Process process(home_, sweep + link);
  ASSERT_TRUE(process.await_message("hanging"));
  kill(std::stoi(read_file(home_ / "pid")), SIGKILL);
  const Outcome dropped = process.finish();
  EXPECT_EQ(dropped.status, 1);
  EXPECT_THAT(dropped.err, AllOf(HasSubstr("dropped its worker"), HasSubstr("2 ok, 2 pending"),
                                 HasSubstr("`mulbench resume 1 --launcher ./link`")));
  const Launch no_hang{.environment = {"MULBENCH_TEST_NO_HANG=1"}};
  EXPECT_EQ(mulbench("resume 1 --format csv" + link, no_hang).out,
            mulbench(sweep + " --db calm", no_hang).out);
}

TEST_F(Launchers, OneThatFallsSilentFailsNoPoint) {
  // From the first point on it carries nothing, for longer than the time limit.
  const std::string mute = launcher("mute", R"([ -e seen ] || { : >seen; exec "$@"; }
echo '{"tag":"greeting","revision":2,"watched":true}'; /bin/sleep 3)");
  EXPECT_THAT(mulbench("run faulty --time-limit 1.5" + mute).err, HasSubstr("3 pending"));
}

TEST_F(Launchers, NoWorkerOutlivesTheApplication) {
  for (const int signal : {SIGINT, SIGKILL}) {
    Process process(home_, "run faulty strategy=hang" + on_host("gpubox"));
    ASSERT_TRUE(process.await_message("hanging"));
    kill(signal == SIGINT ? -process.id() : process.id(), signal);
    EXPECT_EQ(process.finish().status, signal == SIGINT ? 130 : -SIGKILL);
    EXPECT_THAT(mulbench("show last").out, HasSubstr("3 pending"));
  }
}

TEST_F(Launchers, ARunThatIsFinishedElsewhereKeepsItsMachinesApart) {
  // The first size is done, and then the second worker's input ends.
  const std::string brief = launcher("brief", R"([ -e seen ] || { : >seen; exec "$@"; }
{ read -r a; read -r b; printf '%s\n' "$a" "$b"; } | MULBENCH_HOST=alpha "$@")");
  EXPECT_THAT(mulbench("run faulty mode=timed" + brief).err, HasSubstr("1 ok, 2 pending"));
  const Outcome elsewhere = mulbench("resume 1" + on_host("beta"));
  EXPECT_EQ(elsewhere.status, 0);
  EXPECT_THAT(elsewhere.err, AllOf(HasSubstr("several machines: alpha, beta"), HasSubstr("3 ok")));
  EXPECT_THAT(elsewhere.out, HasSubstr("timed_on"));
}

TEST_F(Launchers, AJobArrayGivesTheLocalRowsAndTimesOnOneNode) {
  const std::string sweep = "faulty mode=exact,timed size=1..5";
  const std::string folder = "it's$HOME";
  ASSERT_THAT(mulbench("plan " + sweep + " --parts 3 -o " + folder).err, HasSubstr("Wrote 3 parts"));
  EXPECT_THAT(read_file(home_ / folder / "job.sbatch"), HasSubstr("--array=1-3\n#SBATCH --exclusive\n"));
  std::string import = "import --format csv " + folder + "/results/run.jsonl";
  for (const auto& [part, added] : {std::pair{3, "5"}, {1, "3"}, {2, "2"}}) {
    run_part(folder, part, "node" + std::to_string(part));
    import += ' ' + folder + "/results/part-" + std::to_string(part) + "-job-7.jsonl";
    const Outcome imported = mulbench(import);
    EXPECT_THAT(imported.out, HasSubstr(std::string("1,faulty,") + added + ','));
    EXPECT_EQ(imported.err, "");
  }
  EXPECT_THAT(mulbench(import).out, HasSubstr("1,faulty,0,10 ok"));
  EXPECT_EQ(rows("show 1"), rows("run " + sweep + " --db local"));

  EXPECT_THAT(mulbench("plan faulty --parts 3 -o " + folder).err, HasSubstr("is in use"));
  EXPECT_THAT(mulbench("plan faulty --parts 9 -o few").err, HasSubstr("Wrote 3 parts"));
  EXPECT_EQ(mulbench("plan faulty --parts 3").status, 2);
}

}  // namespace
}  // namespace mulbench::test
