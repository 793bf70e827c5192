// Each command of the real program, against the contract in docs/commands.md.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/app/program.h"

namespace mulbench::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

void expect_refusal(const Outcome& outcome, int status, const std::string& cause) {
  EXPECT_EQ(outcome.status, status) << cause;
  EXPECT_THAT(outcome.err, HasSubstr(cause));
  EXPECT_EQ(outcome.out, "") << cause;
}

TEST_F(Program, HelpAndVersionSucceed) {
  for (const char* arguments : {"--help", "run --help", "--version"}) {
    const Outcome outcome = mulbench(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("mulbench"));
  }
}

TEST_F(Program, CompareSetsOneStrategyAgainstAnother) {
  mulbench("run multiprecision strategy=comba bits=64,128");
  mulbench("run multiprecision strategy=lazy-doubling bits=64,128");
  const Outcome outcome = mulbench("compare 1 last --metric body_cycles --format json");
  const Json rows = Json::parse(outcome.out);
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_DOUBLE_EQ(rows[1]["ratio"], rows[1]["second"].get<double>() / rows[1]["first"].get<double>());
  EXPECT_EQ(rows[1]["verdict"], "better");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("2 better"), HasSubstr("lazy-doubling against comba")));
  expect_refusal(mulbench("compare 1 2 --metric cycels"), 2, "Did you mean 'cycles'?");
  expect_refusal(mulbench("compare 1 3"), 2, "has no run '3'");
}

TEST_F(Program, ARunIsNamedFoundDeletedAndRestored) {
  mulbench("run faulty strategy=right");
  mulbench("run faulty strategy=right");
  EXPECT_EQ(mulbench("label 1 --name Über --notes cold-room").status, 0);
  const auto listed = [&](const std::string& words) {
    return Json::parse(mulbench("runs --format json " + words).out);
  };
  ASSERT_EQ(listed("über COLD").size(), 1U);
  EXPECT_EQ(listed("über")[0]["notes"], "cold-room");
  EXPECT_EQ(mulbench("delete 1").status, 0);
  EXPECT_EQ(listed("über").size(), 0U);
  EXPECT_EQ(listed("--deleted")[0]["run"], 1);
  expect_refusal(mulbench("restore 2"), 2, "no deleted run '2'");
  EXPECT_EQ(mulbench("restore 1").status, 0);
  EXPECT_THAT(mulbench("show 1").out, AllOf(HasSubstr("Über"), HasSubstr("cold-room")));
  expect_refusal(mulbench("label 1"), 2, "--name");
}

TEST_F(Program, BadUsageIsStatusTwoAndStoresNothing) {
  expect_refusal(mulbench(""), 2, "no display");
  expect_refusal(mulbench("lst"), 2, "Did you mean 'list'?");
  expect_refusal(mulbench("run"), 2, "STUDY is required");
  expect_refusal(mulbench("run fauly"), 2, "Did you mean 'faulty'?");
  expect_refusal(mulbench("run faulty sise=1"), 2, "Did you mean 'size'?");
  expect_refusal(mulbench("run faulty strategy=rigt"), 2, "Did you mean 'right'?");
  expect_refusal(mulbench("run faulty --fast"), 2, "--fast");
  expect_refusal(mulbench("run faulty --format xml"), 2, "--format");
  expect_refusal(mulbench("run faulty --jobs 0"), 2, "--jobs");
  expect_refusal(mulbench("run faulty --db ''"), 2, "--db");
  expect_refusal(mulbench("run faulty --seed 9223372036854775808"), 2, "--seed");
  expect_refusal(mulbench("eval faulty"), 2, "needs strategy");
  expect_refusal(mulbench("eval faulty strategy=right,wrong"), 2, "one value");
  expect_refusal(mulbench("reproduce kim2090"), 2, "Did you mean 'kim2009'?");
  expect_refusal(mulbench("export last -o chart.bmp"), 2, "must end in");
  EXPECT_FALSE(fs::exists(home_ / ".local"));
}

TEST_F(Program, ARefusedInputIsStatusOne) {
  home_.write("broken.toml", "study = 'faulty'\n[axes]\nsize = 'big'\n");
  expect_refusal(mulbench("run broken.toml"), 1, "broken.toml: line 3");
  expect_refusal(mulbench("run missing.toml"), 1, "cannot read missing.toml");
  expect_refusal(mulbench("run faulty mode=exact,timed size=1..60000"), 1, "120000 points");
  expect_refusal(mulbench("run faulty --db broken.toml"), 1, "not a database");
  expect_refusal(mulbench("run faulty --keep broken.toml"), 1, "cannot make the folder");
  expect_refusal(mulbench("show last"), 1, "no runs yet");
}

TEST_F(Program, ListDescribesTheStudiesInEachFormat) {
  EXPECT_THAT(mulbench("list").out, AllOf(HasSubstr("faulty"), HasSubstr("multiprecision")));
  EXPECT_THAT(mulbench("list multiprecision").out,
              AllOf(HasSubstr("lazy-doubling"), HasSubstr("multiples of 32"), HasSubstr("body_cycles")));
  EXPECT_THAT(mulbench("list faulty --format csv").out, HasSubstr("\nmetric,cost,,,,steps,lower,"));
  EXPECT_EQ(Json::parse(mulbench("list --format json").out).back().at("study"), "faulty");  // it has no rank
}

TEST_F(Program, RunPrintsTheRowsThatShowPrintsLater) {
  const Outcome run = mulbench("run faulty strategy=right,skip size=3 --format csv");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "Run 1: 1 ok, 1 skipped.\n");
  EXPECT_THAT(lines_of(run.out),
              ElementsAre(StartsWith("run,study,mode,strategy,size,metric,value,unit,origin,status,detail"),
                          StartsWith("1,faulty,exact,right,3,cost,9,steps,simulated,ok,,"),
                          StartsWith("1,faulty,exact,skip,3,,,,,skipped,\"'=1+1, ")));
  const Launch no_plugin{.environment = {"MULBENCH_PLUGIN_PATH="}};
  expect_refusal(mulbench("list faulty", no_plugin), 2, "unknown study");
  EXPECT_EQ(mulbench("show 1 --format csv", no_plugin).out, run.out);
  EXPECT_THAT(mulbench("show last").out, AllOf(HasSubstr("seed 1"), HasSubstr("simulated")));
  expect_refusal(mulbench("show 2"), 2, "has no run '2'");
}

TEST_F(Program, AWrongOrFailedPointIsStatusOne) {
  for (const char* arguments : {"run faulty strategy=right,wrong", "run faulty strategy=right,crash",
                                "run faulty strategy=hang size=1 --time-limit 0.05", "resume 1"}) {
    const Outcome outcome = mulbench(arguments);
    EXPECT_EQ(outcome.status, 1) << arguments;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("wrong|failed"));
  }
}

TEST_F(Program, ArgumentsOverrideASweepFile) {
  home_.write("sweep.toml", "study = 'faulty'\nseed = 5\n[axes]\nstrategy = 'chatty'\nsize = [4, 5]\n");
  EXPECT_EQ(Json::parse(mulbench("run sweep.toml --format json").out).at("sweep").at("seed"), 5);
  const Json run =
      Json::parse(mulbench("run sweep.toml size=6 --seed 9223372036854775807 --format json").out);
  EXPECT_EQ(run.at("sweep").at("seed"), INT64_MAX);
  EXPECT_EQ(run.at("sweep").at("axes").dump(), R"({"mode":["exact"],"size":[6],"strategy":["chatty"]})");
}

TEST_F(Program, KeepMakesAFolderForEachPointThatRan) {
  EXPECT_EQ(
      mulbench("run multiprecision operation=square,multiply strategy=lazy-doubling bits=64 --keep kept")
          .status,
      0);
  EXPECT_THAT(read_file(home_ / "kept/atmega128_square_lazy-doubling_64/kernel.S"),
              HasSubstr("mulbench_kernel"));
  EXPECT_EQ(std::distance(fs::directory_iterator(home_ / "kept"), {}), 1);
}

TEST_F(Program, TheDatabaseMayBeNamedBeforeOrAfterTheCommand) {
  EXPECT_EQ(mulbench("--db mine run faulty").status, 0);
  EXPECT_EQ(mulbench("run faulty --db mine size=9").status, 0);
  const Json runs = Json::parse(mulbench("runs --db mine --format json").out);
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0].at("title"), "size=9");
  EXPECT_EQ(runs[1].at("ok"), 3);
  EXPECT_EQ(mulbench("runs --format json").out, "[]\n");
  for (const char* command : {"list", "doctor", "eval faulty strategy=right", "resume last"}) {
    EXPECT_EQ(mulbench(std::string(command) + " --db mine").status, 0) << command;
  }
}

TEST_F(Program, EvalSquaresAndMultiplies) {
  const Outcome square =
      mulbench("eval multiprecision strategy=lazy-doubling bits=64", {"{\"a\":\"ffffffffffffffff\"}\n"});
  EXPECT_EQ(square.status, 0);
  EXPECT_EQ(square.out, "{\"result\":\"fffffffffffffffe0000000000000001\"}\n");
  EXPECT_THAT(
      mulbench("eval multiprecision strategy=comba operation=multiply", {R"({"a":"ff","b":"101"})"}).out,
      testing::MatchesRegex("\\{\"result\":\"0*ffff\"\\}\n"));
}

TEST_F(Program, EvalAnswersEachLineInOrderWhateverHappens) {
  const std::string input = "\xef\xbb\xbf{\"a\":2}\r\n\nnot json\n{\"a\":1,\"as\":\"crash\"}\n" +
                            std::string(100'000, '[') + "\n{\"a\":3,\"as\":\"chatty\"}\n{\"a\":4}";
  const Outcome outcome = mulbench("eval faulty strategy=right", {input});
  const auto error = StartsWith(R"({"error":")");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(lines_of(outcome.out), ElementsAre(R"({"result":4})", error, error, error, error,
                                                 R"({"result":9})", R"({"result":16})"));
}

TEST_F(Program, EvalSaysWhyALineIsRefused) {
  const std::string input = " \r\n{\"a\":1,}\n[1]\n{}\r{}\n" + std::string("{\0}\0", 4);
  EXPECT_THAT(lines_of(mulbench("eval faulty strategy=right", {input}).out),
              ElementsAre(HasSubstr("empty"), HasSubstr("column 8"), HasSubstr("JSON array"),
                          HasSubstr("CR alone"), HasSubstr("UTF-16")));
}

TEST_F(Program, ReproduceGivesEachClaimAVerdict) {
  const Outcome outcome = mulbench("reproduce kim2009 --format csv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("I. Kim"));
  const Json claims =
      Json::parse(mulbench("show last --format json").out).at("study").at("literature").at("claims");
  const std::vector<std::string> rows = lines_of(outcome.out);
  ASSERT_FALSE(claims.empty());
  ASSERT_EQ(rows.size(), claims.size() + 1);
  EXPECT_EQ(rows[0], "paper,claim,published,ours,unit,origin,verdict,note");
  for (size_t index = 0; index < claims.size(); ++index) {
    EXPECT_THAT(rows[index + 1],
                AllOf(HasSubstr(claims[index].at("name").get<std::string>()),
                      testing::ContainsRegex(",(simulated|modelled),(reproduced|by design|differs),")));
  }
}

TEST_F(Program, ExportWritesEachFormatWithNoDisplay) {
  const std::string csv = mulbench("run faulty --format csv").out;
  const auto exported = [&](const std::string& file) {
    const Outcome outcome = mulbench("export last -o " + file);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    return read_file(home_ / file);
  };
  EXPECT_EQ(exported("run.csv"), csv);
  EXPECT_EQ(exported("run.json"), mulbench("show last --format json").out);
  EXPECT_THAT(exported("run.PNG"), StartsWith("\x89PNG"));
  EXPECT_THAT(exported("run.pdf"), StartsWith("%PDF"));
  EXPECT_THAT(exported("run.svg"), AllOf(HasSubstr("<svg"), HasSubstr("Cost")));
}

TEST_F(Program, ExportRefusesWhatItCannotOrMustNotWrite) {
  ASSERT_EQ(mulbench("run faulty --db db.json").status, 0);
  expect_refusal(mulbench("export 1 --db db.json -o ./db.json"), 2, "it is the database");
  expect_refusal(mulbench("export 1 --db db.json -o a.png --metric cots"), 2, "Did you mean 'cost'?");
  expect_refusal(mulbench("export 1 --db db.json -o missing/a.csv"), 1, "cannot write missing/a.csv");
  expect_refusal(mulbench("export 1 --db db.json -o missing/a.pdf"), 1, "cannot write missing/a.pdf");
}

TEST_F(Program, DoctorFailsOnlyForWhatIsBroken) {
  const Outcome sound = mulbench("doctor --format csv");
  EXPECT_EQ(sound.status, 0);
  EXPECT_THAT(sound.out, AllOf(HasSubstr("\ndatabase,ok," + home_.path().string()),
                               HasSubstr("\nmultiprecision,ok,"), HasSubstr("\ndisplay,absent,")));
  const Outcome broken =
      mulbench("doctor --format csv", {.environment = {"MULBENCH_PLUGIN_PATH=" MULBENCH_BROKEN_PLUGINS}});
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.out, AllOf(HasSubstr("\nfuture,broken,"), HasSubstr("\nmultiprecision,ok,")));
}

TEST_F(Program, AChartWithNothingOnItIsRefused) {
  mulbench("run faulty");
  expect_refusal(mulbench("export last -o chart.png --relative size=9"), 1, "3 with no baseline");
  EXPECT_FALSE(fs::exists(home_ / "chart.png"));
}

}  // namespace
}  // namespace mulbench::test
