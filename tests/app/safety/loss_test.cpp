// Nothing that the user has made is replaced.
#include "tests/app/safety/fixture.h"

namespace mulbench::test {
namespace {

TEST_F(Safety, NoCommandWritesOverTheDatabase) {
  mulbench("run faulty strategy=right --db runs.json");
  fs::create_symlink("runs.json", home_ / "link.pdf");
  fs::create_hard_link(home_ / "runs.json", home_ / "hard.png");
  fs::create_directory_symlink(".", home_ / "here");
  const std::string before = read_file(home_ / "runs.json");
  for (const std::string command :
       {"plan faulty -o runs.json", "plan faulty -o here/private-work/../runs.json",
        "plan faulty -o link.pdf", "plan faulty -o hard.png", "plan faulty -o runs.json-wal",
        "export 1 -o runs.json", "export 1 -o hard.png", "lesson modexp -o link.pdf",
        "salvage -o link.pdf"}) {
    for (const std::string database : {"runs.json", "other.sqlite"}) {
      EXPECT_NE(mulbench(command + " --db " + database).status, 0) << command;
      ASSERT_TRUE(read_file(home_ / "runs.json") == before) << command;
    }
  }
  EXPECT_THAT(mulbench("plan faulty -o unmade --db ./unmade").err, HasSubstr("it is the database"));
}

TEST_F(Safety, APlanReplacesNoneOfItsInputs) {
  home_.write("private-work/outer.S", "#include \"mine.S\"\n");
  home_.write("sweep.toml",
              "study = 'multiprecision'\nkernels = ['private-work/outer.S']\n[axes]\nbits = 32\n");
  fs::create_symlink("sweep.toml", home_ / "link");
  for (const std::string name : {"sweep.toml", "link", "private-work/outer.S", "./private-work/mine.S"}) {
    const std::string before = read_file(home_ / name);
    EXPECT_THAT(with_compiler("plan sweep.toml -o " + name).err, HasSubstr("an input of this command"));
    ASSERT_EQ(read_file(home_ / name), before);
  }
}

TEST_F(Safety, KeepingAgainLeavesAnEditAndSaysSo) {
  const std::string run = "run multiprecision strategy=comba bits=32 --keep kept";
  const std::string name = "kept/atmega128_square_comba_32/kernel.S";
  mulbench(run);
  const std::string ours = read_file(home_ / name);
  EXPECT_THAT(mulbench(run).err, Not(HasSubstr("Kept your")));
  home_.write(name, "; edited\n");
  EXPECT_THAT(mulbench(run).err, AllOf(HasSubstr("Kept your"), HasSubstr(name)));
  EXPECT_EQ(read_file(home_ / name), "; edited\n");

  // As an earlier release left the folder, with no record of what it wrote.
  fs::remove((home_ / name).replace_filename(".mulbench-hashes"));
  EXPECT_THAT(mulbench(run).err, HasSubstr("beside it as kernel.S.new"));
  EXPECT_EQ(read_file(home_ / name), "; edited\n");
  EXPECT_EQ(read_file(home_ / (name + ".new")), ours);
}

TEST_F(Safety, ASketchLeavesAnEditAndRenewsTheRest) {
  const std::string sketch = "sketch multiprecision target=atmega328p strategy=comba -o Timing bits=";
  mulbench(sketch + "32");
  home_.write("Timing/Timing.ino", "// 115200 baud\n");
  home_.write("Timing/mulbench_kernel.S", "; edited\n");
  EXPECT_THAT(mulbench(sketch + "64").err,
              AllOf(HasSubstr("Kept your Timing/Timing.ino."), HasSubstr("as mulbench_kernel.S.new")));
  EXPECT_EQ(read_file(home_ / "Timing/Timing.ino"), "// 115200 baud\n");
  EXPECT_EQ(read_file(home_ / "Timing/mulbench_kernel.S"), "; edited\n");
  EXPECT_THAT(read_file(home_ / "Timing/mulbench_point.h"), HasSubstr("comba,64"));
}

TEST_F(Safety, ImportingADeletedRunRestoresItWithItsNotes) {
  mulbench("run faulty strategy=right");
  mulbench("export 1 -o run.json");
  mulbench("label 1 --notes later");
  mulbench("delete 1");
  EXPECT_THAT(mulbench("import run.json").err, HasSubstr("Run 1 had been deleted. It is restored"));
  EXPECT_EQ(json_of("runs").at(0)["notes"], "later");
  EXPECT_EQ(json_of("runs").at(0)["run"], 1);
}

TEST_F(Safety, RetryRunsAPointThatRanOutOfTime) {
  EXPECT_THAT(mulbench("run faulty strategy=hang,wrong size=1 --time-limit 2").err, HasSubstr("--retry"));
  const Launch cured{.environment = {"MULBENCH_TEST_NO_HANG=1"}};
  EXPECT_THAT(mulbench("resume 1", cured).err, HasSubstr("0 ok, 1 wrong, 1 failed"));
  EXPECT_THAT(mulbench("resume 1 --retry", cured).err, HasSubstr("1 ok, 1 wrong."));
}

class TwoBuilds : public Safety {
 protected:
  // Imports the replies to a plan, in the last of which the fact has another value.
  Outcome import_mixed(const std::string& plan, const std::string& fact) {
    with_compiler("plan " + plan + " -o plan.jsonl");
    std::string replies = replies_to(home_ / "plan.jsonl");
    replies.replace(replies.rfind('"' + fact + "\":\"") + fact.size() + 4, 8, "0therone");
    home_.write("replies.jsonl", replies);
    return mulbench("import replies.jsonl");
  }
};

TEST_F(TwoBuilds, OfATimedKernelAreNamedAndKeptApart) {
  EXPECT_THAT(import_mixed("modexp target=cpu strategy=tuned bits=256,512", "code_hash").err,
              HasSubstr("points from several builds"));
  EXPECT_THAT(mulbench("show 1").out, HasSubstr("0therone"));
  mulbench("export 1 -o table.md");
  EXPECT_THAT(read_file(home_ / "table.md"), HasSubstr("0therone"));
  const Outcome compared = mulbench("compare 1 1 --format csv");
  EXPECT_THAT(compared.out, AllOf(HasSubstr(",build,"), HasSubstr(",0therone,")));
  EXPECT_THAT(compared.err, HasSubstr("several builds"));
}

TEST_F(TwoBuilds, OfAUsersKernelDifferByTheirCompiler) {
  EXPECT_THAT(import_mixed(mine_ + ",64", "kernel_compiler").err, HasSubstr("several builds"));
}

TEST_F(TwoBuilds, AreNotSeenInOneBuildsSizesAndStrategies) {
  EXPECT_THAT(with_compiler("run multiprecision --kernel private-work/mine.S bits=32,64").err,
              AllOf(HasSubstr(" ok"), Not(HasSubstr("builds"))));
}

TEST_F(TwoBuilds, SettleNoClaimBetweenThem) {
  mulbench("run multiprecision strategy=carry-catcher,lazy-doubling bits=160");
  EXPECT_THAT(mulbench("reproduce --run 1").out, Not(HasSubstr("several builds")));
  import_mixed("multiprecision strategy=carry-catcher,lazy-doubling bits=160", "build");
  EXPECT_THAT(mulbench("reproduce --run 2 --format csv").out,
              HasSubstr("not comparable,\"it would rest on points from several builds"));
}

}  // namespace
}  // namespace mulbench::test
