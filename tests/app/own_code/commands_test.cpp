// A user's kernels and plugins, through the real program.
#include <cstdlib>

#include <gmock/gmock.h>

#include "tests/app/program.h"
#include "tests/support/run_tool.h"

namespace mulbench::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class OwnCode : public Program {
 protected:
  OwnCode() { fs::copy(MULBENCH_SOURCE "/examples/kernels/square.S", home_ / "mine.S"); }

  Outcome with_compiler(const std::string& arguments, const std::string& input = {}) {
    return mulbench(arguments, {input, {std::string("PATH=") + std::getenv("PATH")}});
  }

  void keep_kernel(const std::string& operation, const std::string& name) {
    mulbench("run multiprecision strategy=comba bits=96 --keep kept operation=" + operation);
    fs::copy(home_ / ("kept/atmega128_" + operation + "_comba_96/kernel.S"), home_ / name);
  }
};

TEST_F(OwnCode, AKernelJoinsTheBuiltInStrategies) {
  const Outcome all = with_compiler("run multiprecision --kernel mine.S bits=32 --format csv");
  EXPECT_EQ(all.status, 0) << all.err;
  EXPECT_THAT(all.out, AllOf(HasSubstr(",mine,32,"), HasSubstr(",tuned,32,"), HasSubstr(",hybrid,32,")));
  EXPECT_THAT(with_compiler("run multiprecision --kernel mine.S bits=32 strategy=tuned").err,
              HasSubstr(": 2 ok."));
  EXPECT_THAT(with_compiler("run multiprecision --kernel mine.S bits=32 strategy=mine").err,
              HasSubstr(": 1 ok."));
  EXPECT_THAT(mulbench("runs").out, HasSubstr("mine.S: bits=32"));
  EXPECT_THAT(mulbench("list multiprecision").out, HasSubstr("Your own code: .S, .s, .c, .elf"));
}

TEST_F(OwnCode, TheDefaultsFollowTheKernelsAndABuiltInNameIsNotTaken) {
  keep_kernel("multiply", "comba.S");
  const Outcome run = with_compiler("run multiprecision --kernel comba.S strategy=comba --format csv");
  EXPECT_THAT(run.err, AllOf(HasSubstr("comba.S runs as the strategy my-comba"), HasSubstr("bits=96"),
                             HasSubstr(": 2 ok.")));
  EXPECT_THAT(run.out, AllOf(HasSubstr(",multiply,my-comba,96,"), HasSubstr(",multiply,comba,96,")));

  keep_kernel("square", "fixed.S");
  const Outcome both =
      with_compiler("run multiprecision --kernel fixed.S --kernel mine.S strategy=fixed,mine");
  EXPECT_EQ(both.status, 0);
  EXPECT_THAT(both.err, HasSubstr(": 7 ok, 5 skipped."));
}

TEST_F(OwnCode, BadCodeIsRefusedBeforeARunIsStored) {
  home_.write("typo.S", ".global f\nf: nope\n");
  home_.write("two.c", "void f(void) {}\nvoid g(void) {}\n");
  home_.write("notes.txt", "text");
  home_.write("empty.c", "");
  for (const auto& [arguments, status, message] : std::vector<std::tuple<std::string, int, std::string>>{
           {"multiprecision --kernel typo.S", 1, "\ntypo.S:2: Error: unknown opcode"},
           {"multiprecision --kernel two.c", 1, "two.c has several functions"},
           {"multiprecision --kernel two.c --symbol h", 1, "no global function 'h'. It has: f, g"},
           {"multiprecision --kernel notes.txt", 1, "takes files that end in .S"},
           {"multiprecision --kernel empty.c", 1, "empty.c is empty"},
           {"multiprecision --kernel gone.S", 1, "cannot read gone.S"},
           {"faulty --kernel mine.S", 1, "faulty does not run your own code"},
           {"multiprecision --symbol f", 2, "--symbol needs --kernel"}}) {
    const Outcome refused = with_compiler("run " + arguments);
    EXPECT_EQ(refused.status, status) << arguments;
    EXPECT_THAT(refused.err, HasSubstr(message));
  }
  EXPECT_THAT(mulbench("show last").err, HasSubstr("no runs yet"));
}

TEST_F(OwnCode, WithoutACompilerSourceIsSkipped) {
  const Outcome run =
      mulbench("run multiprecision --kernel mine.S bits=32 strategy=mine", {.environment = {"PATH="}});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, AllOf(HasSubstr("skipped"), HasSubstr("install gcc-avr")));
}

TEST_F(OwnCode, EvalRunsTheKernelAtItsOwnSize) {
  keep_kernel("square", "fixed.S");
  EXPECT_EQ(with_compiler("eval multiprecision --kernel fixed.S", "{\"a\":\"ffff\"}\n").out,
            "{\"result\":\"fffe0001\"}\n");
  EXPECT_EQ(with_compiler("eval multiprecision --kernel mine.S strategy=tuned").status, 2);
}

TEST_F(OwnCode, ARunCarriesItsCodeThroughAPlanAndThroughJson) {
  home_.write("outer.S", "#include \"mine.S\"\n");
  const std::string plan =
      with_compiler("plan multiprecision --kernel outer.S strategy=outer bits=32,64,96").out;
  fs::remove(home_ / "mine.S");
  fs::remove(home_ / "outer.S");

  // The plan's first line and one point are answered elsewhere. The rest are resumed in a third place.
  home_.write("part.jsonl", plan.substr(0, plan.find('\n', plan.find('\n') + 1) + 1));
  home_.write("replies.jsonl",
              run_tool({"sh", "-c", R"("$0" < "$1")", MULBENCH_WORKER, home_ / "part.jsonl"}));
  ASSERT_EQ(mulbench("import replies.jsonl").status, 0);
  ASSERT_EQ(mulbench("export last -o run.json --with-source").status, 0);
  ASSERT_EQ(mulbench("import run.json --db other.db").status, 0);
  EXPECT_THAT(with_compiler("resume last --db other.db --keep kept --trust-code").err, HasSubstr(": 3 ok."));
  for (const char* file : {"outer.S", "mine.S", "kernel.elf", "kernel.lst"}) {
    EXPECT_TRUE(fs::exists(home_ / "kept/atmega128_square_outer_96" / file)) << file;
  }
}

TEST_F(OwnCode, ASweepFileNamesKernelsFromItsOwnFolder) {
  fs::create_directory(home_ / "sweeps");
  home_.write(
      "sweeps/own.toml",
      "study = 'multiprecision'\nkernels = ['../mine.S']\n[axes]\nstrategy = 'mine,tuned'\nbits = 32\n");
  EXPECT_THAT(with_compiler("run sweeps/own.toml").err, HasSubstr(": 2 ok."));
}

TEST_F(OwnCode, ASketchIsNamedAfterItsFolderAndOverwritesNothingElse) {
  const std::string sketch = "sketch multiprecision target=atmega328p --kernel mine.S ";
  EXPECT_EQ(with_compiler(sketch + "bits=64 -o Timing/").status, 0);
  EXPECT_THAT(read_file(home_ / "Timing/Timing.ino"), HasSubstr("TCNT1"));
  EXPECT_EQ(with_compiler(sketch + "bits=96 -o Timing").status, 0);
  EXPECT_THAT(read_file(home_ / "Timing/mulbench_point.h"), HasSubstr("square,mine,96"));

  EXPECT_THAT(with_compiler(sketch + "bits=64 -o .").err, HasSubstr("holds other files"));
  EXPECT_THAT(with_compiler(sketch + "-o Other").err, HasSubstr("needs bits=VALUE"));
  EXPECT_THAT(mulbench("sketch faulty strategy=right size=1 -o Other").err, HasSubstr("has no sketches"));
  EXPECT_FALSE(fs::exists(home_ / "Other"));
}

TEST_F(OwnCode, ABusyPointReportsProgressAndOutlastsTheTimeLimit) {
  const Outcome run =
      mulbench("run busy --time-limit 2 --format csv",
               {.environment = {"MULBENCH_PLUGIN_PATH=" MULBENCH_BUSY_PLUGIN}, .on_terminal = true});
  EXPECT_THAT(run.out, HasSubstr(",calls,16,"));
  EXPECT_THAT(run.err, HasSubstr("for input 0"));
}

TEST_F(OwnCode, ListShowsHexAxesAndNamedCharts) {
  const Launch launch{.environment = {"MULBENCH_PLUGIN_PATH=" MULBENCH_BUSY_PLUGIN}};
  EXPECT_THAT(mulbench("list busy", launch).out,
              AllOf(HasSubstr("in hex, of 8 bits"), HasSubstr("All the waits")));
  EXPECT_THAT(mulbench("list busy --format csv", launch).out, HasSubstr("\nchart,waits,"));
}

}  // namespace
}  // namespace mulbench::test
