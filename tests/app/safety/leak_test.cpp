// A user's code and files stay with them, and what a release stored still opens.
#include <regex>

#include "engine/hex.h"
#include "engine/support/sha256.h"
#include "engine/tool.h"
#include "tests/app/safety/fixture.h"

namespace mulbench::test {
namespace {

std::string hex_of(const std::string& text) {
  return hex_of_bytes(std::vector<uint8_t>(text.begin(), text.end()));
}

const std::string kSquare = read_file(MULBENCH_SOURCE "/examples/kernels/square.S");
const fs::path kReleased = MULBENCH_SOURCE "/tests/engine/released";

TEST_F(Safety, AnExportHasTheKernelsNameAndHashAlone) {
  with_compiler("run " + mine_);
  mulbench("export 1 -o run.json");
  for (const std::string& text : {read_file(home_ / "run.json"), mulbench("show 1 --format json").out}) {
    EXPECT_THAT(text, AllOf(HasSubstr("mine.S"), HasSubstr(sha256_hex(kSquare)),
                            Not(HasSubstr(hex_of(kSquare))), Not(HasSubstr("private-work"))));
  }
  mulbench("export 1 -o run.json --with-source");
  const Outcome plan = with_compiler("plan " + mine_);
  EXPECT_THAT(plan.err, HasSubstr("the plan carries the source of mine.S"));
  with_compiler("plan " + mine_ + " --parts 1 -o job");
  for (const std::string& text :
       {read_file(home_ / "run.json"), plan.out, read_file(home_ / "job/part-1.jsonl"),
        read_file(home_ / "job/results/run.jsonl")}) {
    EXPECT_THAT(text, AllOf(HasSubstr(hex_of(kSquare)), Not(HasSubstr("private-work"))));
  }
}

TEST_F(Safety, ACompilersMessagesTakeNoFolderOrSourceIntoAnExport) {
  fs::create_directory(home_ / "private-work/my notes");
  const fs::path header =
      home_.write("private-work/my notes/sizes.h",
                  "#if MULBENCH_BITS == 64\n#error no\n#elif MULBENCH_BITS == 96\nmy_trick\n#endif\n");
  home_.write("private-work/mine.S", "#include \"" + header.string() + "\"\n" + kSquare);
  with_compiler("run " + mine_ + ",64,96 --db db");
  EXPECT_THAT(read_file(home_ / "db"), AllOf(HasSubstr("notes/sizes.h:2"), HasSubstr("my_trick")));
  for (const std::string name : {"out.json", "out.csv", "out.html", "out.md", "out.svg"}) {
    EXPECT_EQ(mulbench("export 1 --db db -o " + name).status, 0);
    EXPECT_THAT(read_file(home_ / name),
                Not(testing::AnyOf(HasSubstr("private-work"), HasSubstr("notes/"), HasSubstr("my_trick"))))
        << name;
  }
  EXPECT_THAT(read_file(home_ / "out.csv"), HasSubstr("sizes.h:2"));
}

class SomebodysRun : public Safety {
 protected:
  void SetUp() override {
    if (!can_confine_tools()) {
      GTEST_SKIP() << "this system cannot confine a compiler";
    }
  }

  // Imports a run that has yet to measure this source, and that calls it the user's own.
  void import_with(const std::string& source, const std::string& name = "mine.S") {
    const std::string plan = with_compiler("plan " + mine_).out;
    nlohmann::json run = nlohmann::json::parse(plan.substr(0, plan.find('\n')))["tag"]["plan"];
    run["sweep"]["code"][0].update(
        {{"content", hex_of(source)}, {"file_name", name}, {"imported", false}, {"trusted", true}});
    home_.write("theirs.json", run.dump());
    ASSERT_EQ(mulbench("import theirs.json").status, 0);
  }

  const std::string secret_ = home_.write("secret", "; my own file\n").string();
};

TEST_F(SomebodysRun, IsBuiltOnlyOnceItIsTrusted) {
  import_with("#include <avr/io.h>\n" + kSquare);
  const Outcome refused = with_compiler("resume last");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("built only with --trust-code"), HasSubstr("1 pending")));
  EXPECT_THAT(with_compiler("resume last --trust-code --keep kept").err, HasSubstr(": 1 ok."));
  EXPECT_THAT(read_file(home_ / "kept/atmega128_square_mine_32/kernel.lst"), HasSubstr("mul"));
}

TEST_F(SomebodysRun, InCBuildsWithTheToolchainsHeadersAndLibraries) {
  import_with("#include <stdint.h>\nvoid f(uint64_t* r, const uint32_t* a) { *r = (uint64_t)*a * *a; }\n",
              "mine.c");
  EXPECT_THAT(with_compiler("resume last --trust-code").err, HasSubstr(": 1 ok."));
}

TEST_F(SomebodysRun, ReadsNoFileOfMineEvenThen) {
  for (const std::string& line :
       {".incbin \"" + secret_ + '"', ".include \"" + secret_ + '"', "#include \"" + secret_ + '"',
        "#define JOIN(a, b) a##b\n.JOIN(inc, bin) \"../../../../../.." + secret_ + '"',
        std::string(".incbin \"/etc/os-release\"")}) {
    const std::string source = kSquare + line + "\n.balign 2\n";
    home_.write("own.S", source);
    if (line.find("os-release") == std::string::npos) {
      EXPECT_EQ(with_compiler("run multiprecision --kernel own.S strategy=own bits=32").status, 0) << line;
    }
    import_with(source);
    EXPECT_THAT(with_compiler("resume last --trust-code").out,
                AllOf(HasSubstr("failed"), HasSubstr("does not build")))
        << line;
  }
}

TEST_F(SomebodysRun, TakesNoFileOfMineIntoASketchOrASweep) {
  fs::create_directory(home_ / "theirs");
  home_.write("theirs/a.S", kSquare + ".if 0\n.include \"" + secret_ + "\"\n.endif\n");
  EXPECT_THAT(with_compiler("sketch multiprecision bits=32 --kernel theirs/a.S --trust-code -o Sketch").err,
              HasSubstr("did not come with it"));
  home_.write("theirs/a.S", kSquare + "#include \"../secret\"\n");
  home_.write("a.toml", "study = 'multiprecision'\nkernels = [{ file = 'theirs/a.S', imported = true }]\n");
  EXPECT_THAT(with_compiler("run a.toml").err, HasSubstr("built only with --trust-code"));
  EXPECT_THAT(with_compiler("run a.toml --trust-code").err, HasSubstr("does not build"));
}

TEST_F(SomebodysRun, WithoutItsSourceRunsOnceThatIsImported) {
  import_with(kSquare);
  mulbench("export 1 -o bare.json");
  mulbench("import bare.json --db b");
  EXPECT_THAT(with_compiler("resume 1 --trust-code --db b").err, HasSubstr("came without its source"));
  mulbench("import theirs.json --db b");
  EXPECT_THAT(with_compiler("resume 1 --trust-code --db b").err, HasSubstr(": 1 ok."));
}

TEST_F(Safety, APlanFromBeforeAnAxisWasAddedStillComesHome) {
  home_.write("replies.jsonl", replies_to(kReleased / "plan-1-modmul.jsonl"));
  EXPECT_EQ(json_of("import replies.jsonl")[0]["points"], "1 ok");
  EXPECT_EQ(json_of("show 1")["points"][0]["environment"]["max_bits"], "521");
}

TEST_F(Safety, WhatTheSecondReleaseStoredOpensWholeWithItsSource) {
  fs::copy(kReleased / "schema-2.sqlite", home_ / "database");
  mulbench("import " + (kReleased / "run-1.json").string() + " --db json");
  home_.write("replies.jsonl", replies_to(kReleased / "plan-1.jsonl"));
  EXPECT_THAT(mulbench("import replies.jsonl --db plan").err, HasSubstr("has no metric 'checked_inputs'"));
  const auto released = nlohmann::json::parse(read_file(kReleased / "run-1.json"));
  for (const std::string database : {"database", "json", "plan"}) {
    // Today's worker answered the plan, and remarks on what it checked.
    const std::regex remark(database == "plan" ? R"("never exercised[^"]*")" : "^$");
    EXPECT_EQ(std::regex_replace(mulbench("show 1 --format csv --db " + database).out, remark, ""),
              read_file(kReleased / "schema-2.csv"))
        << database;
    const nlohmann::json run = json_of("show 1 --with-source --db " + database);
    for (const char* field : {"content", "includes", "file_name"}) {
      EXPECT_EQ(run["sweep"]["code"][0][field], released["sweep"]["code"][0][field]) << database;
    }
    // Its file is not here, so it may be anybody's.
    EXPECT_EQ(run["sweep"]["code"][0]["imported"], true);
    if (database != "plan") {
      EXPECT_EQ(run["points"], released["points"]);
      EXPECT_EQ(run["run"], released["run"]);
    }
  }
}

}  // namespace
}  // namespace mulbench::test
