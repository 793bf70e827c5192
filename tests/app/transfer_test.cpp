// plan, a worker that is not our child, and import.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/app/program.h"
#include "tests/support/run_tool.h"

namespace mulbench::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kSweep =
    "multiprecision strategy=comba,lazy-doubling operation=square,multiply bits=32,64";

class Transfer : public Program {
 protected:
  // The worker's reply lines.
  std::vector<std::string> replies_to(const std::string& plan_arguments) {
    EXPECT_EQ(mulbench("plan " + plan_arguments + " -o plan.jsonl").status, 0);
    std::istringstream output(
        run_tool({"sh", "-c", R"(exec "$0" <"$1")", MULBENCH_WORKER, home_ / "plan.jsonl"}));
    std::vector<std::string> lines;
    for (std::string line; std::getline(output, line);) {
      lines.push_back(line + '\n');
    }
    return lines;
  }

  void save(const std::string& name, const std::vector<std::string>& lines, size_t first = 0,
            size_t end = SIZE_MAX) {
    std::string text;
    for (size_t index = first; index < std::min(end, lines.size()); ++index) {
      text += lines[index];
    }
    home_.write(name, text);
  }

  Json json_of(const std::string& arguments) {
    return Json::parse(mulbench(arguments + " --format json").out);
  }
};

TEST_F(Transfer, AnImportedRunEqualsALocalOneAndImportingAgainAddsNothing) {
  save("out.jsonl", replies_to(kSweep));
  EXPECT_EQ(json_of("runs").size(), 0);
  EXPECT_EQ(json_of("import out.jsonl")[0]["added"], 8);
  EXPECT_EQ(json_of("import out.jsonl out.jsonl")[0]["added"], 0);
  EXPECT_EQ(json_of("runs").size(), 1);
  EXPECT_EQ(json_of("show 1")["points"], json_of(std::string("run ") + kSweep)["points"]);
}

TEST_F(Transfer, PartsComeInAnyOrderAndWhatIsMissingStaysPending) {
  const std::vector<std::string> lines = replies_to(kSweep);
  save("head.jsonl", lines, 0, 3);
  save("middle.jsonl", lines, 3, 6);
  save("tail.jsonl", lines, 6);
  EXPECT_THAT(mulbench("import tail.jsonl").err, HasSubstr("tail.jsonl: line 1: its run is unknown"));
  EXPECT_EQ(json_of("import tail.jsonl head.jsonl")[0]["added"], 5);
  EXPECT_EQ(json_of("runs")[0]["pending"], 3);
  EXPECT_EQ(json_of("import middle.jsonl")[0]["points"], "6 ok, 2 skipped");
}

TEST_F(Transfer, AnExportedRunComesBackWhole) {
  mulbench("run faulty mode=exact,timed strategy=right,wrong,skip --seed 9223372036854775807");
  mulbench("label last --notes =<&%");
  mulbench("export last -o run.json");
  mulbench("export last -o run.csv");
  mulbench("import run.csv --db csv.sqlite");
  EXPECT_EQ(mulbench("show last --format csv --db csv.sqlite").out, read_file(home_ / "run.csv"));
  const Json original = json_of("show last");
  home_.write("pretty.json", original.dump(2));
  for (const std::string name : {"run.json", "pretty.json"}) {
    EXPECT_EQ(mulbench("import " + name + " --db " + name + ".sqlite").status, 1);  // for the wrong points
    EXPECT_EQ(json_of("show last --db " + name + ".sqlite"), original);
  }
}

TEST_F(Transfer, ATableInDoubtIsSettledByTheOptionsAndJoinsTheChart) {
  home_.write("paper.csv",
              "Study;Strategy;Bits;Metric;Value\r\nmultiprecision;M\xfcller;160;cycles;1,648\r\n");
  EXPECT_THAT(mulbench("import paper.csv").err, HasSubstr("--encoding"));
  const Outcome doubt = mulbench("import paper.csv --encoding windows-1252");
  EXPECT_EQ(doubt.status, 1);
  EXPECT_THAT(doubt.err, HasSubstr("paper.csv: line 2: '1,648' can be read in two ways"));
  EXPECT_EQ(mulbench("import paper.csv --decimal dash").status, 2);
  EXPECT_EQ(mulbench("import paper.csv --encoding klingon").status, 2);
  EXPECT_EQ(json_of("import paper.csv --encoding windows-1252 --decimal .")[0]["added"], 1);
  // The same row, with its accent as a character of its own.
  home_.write("mac.csv", "study,strategy,bits,metric,value\nmultiprecision,Mu\u0308ller,160,cycles,1648\n");
  EXPECT_EQ(json_of("import mac.csv")[0]["added"], 0);

  mulbench("run multiprecision strategy=tuned bits=128,160");
  for (const std::string name : {"both.md", "both.tex", "both.html"}) {
    EXPECT_EQ(mulbench("export 2 --with 1 --peers -o " + name).status, 0);
    EXPECT_THAT(read_file(home_ / name),
                AllOf(HasSubstr("imported"), HasSubstr("1648"), HasSubstr("MIRACL")));
  }
}

TEST_F(Transfer, ABadFileNamesItsLineAndStoresNothing) {
  const std::vector<std::string> good = replies_to(kSweep);
  const auto refusal_with = [&](const std::string& from, const std::string& to) {
    std::vector<std::string> lines = good;
    lines[2].replace(lines[2].find(from), from.size(), to);
    save("bad.jsonl", lines);
    const Outcome outcome = mulbench("import bad.jsonl");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("bad.jsonl: line 3: "));
    return outcome.err;
  };
  EXPECT_THAT(refusal_with("}}\n", "\n"), HasSubstr("parse error"));
  EXPECT_THAT(refusal_with(R"("positions":[1])", R"("positions":[99])"), HasSubstr("has a point that"));
  EXPECT_THAT(refusal_with(R"("bits":64)", R"("bits":96)"), HasSubstr("has a point that"));
  EXPECT_THAT(refusal_with(R"("origin":"static")", R"("origin":"guessed")"), HasSubstr("unknown origin"));
  EXPECT_THAT(refusal_with(R"("status":"ok")", R"("status":"wrong")"), HasSubstr("not ok has figures"));
  home_.write("notes.txt", "some notes\n");
  EXPECT_THAT(mulbench("import notes.txt").err, HasSubstr("neither a run exported as JSON"));
  EXPECT_THAT(mulbench("import plan.jsonl").err, HasSubstr("this is a plan"));
  EXPECT_EQ(json_of("runs").size(), 0);
}

TEST_F(Transfer, ARefusedRequestFailsItsOwnPointsOnly) {
  std::vector<std::string> lines = replies_to(kSweep);
  lines[1] = Json{{"error", "no such study"}, {"tag", Json::parse(lines[1])["tag"]}}.dump() + '\n';
  save("out.jsonl", lines);
  const Outcome outcome = mulbench("import out.jsonl");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("5 ok, 2 skipped, 1 failed"));
  EXPECT_EQ(json_of("show last")["points"][0]["detail"], "no such study");
}

TEST_F(Transfer, APapersClaimsCanBeMeasuredElsewhereAndJudgedHere) {
  save("out.jsonl", replies_to("--paper kim2009"));
  mulbench("import out.jsonl");
  const Json judged = json_of("reproduce --run last");
  EXPECT_EQ(json_of("runs").size(), 1);
  EXPECT_EQ(judged, json_of("reproduce kim2009"));
}

TEST_F(Transfer, TheBundleRunsFromAnotherFolderAndItsOutputComesHome) {
  const std::string source = MULBENCH_SOURCE;
  run_tool({MULBENCH_CMAKE, "-DSOURCE=" + source, std::string("-DBUILD=") + MULBENCH_BUILD,
            "-DBUNDLE=" + (home_ / "made").string(), "-P", source + "/cmake/Bundle.cmake"});
  const fs::path bundle = home_ / "moved: 다른 곳";
  fs::rename(home_ / "made", bundle);
  for (const fs::path& file : fs::recursive_directory_iterator(bundle)) {
    EXPECT_THAT(file.filename().string(), AllOf(Not(HasSubstr("Qt")), Not(HasSubstr("libcuda"))));
  }
  // The manual's worker finds our libraries, and leaves the machine's C++ library to its drivers.
  EXPECT_THAT(
      run_tool({"sh", "-c", R"(echo '{"verb":"describe","study":"modexp"}' | LD_DEBUG=libs "$0")",
                bundle / "bin/mulbench-worker"}),
      AllOf(HasSubstr("calling init: lib/libcrypto.so.3"), Not(HasSubstr("calling init: lib/system"))));

  mulbench("plan x25519 target=cpu strategy=tuned threads=1 batch=4 -o plan.jsonl");
  const auto check = [&] {
    // With no OpenCL vendors, so that the test does not wait for four kernels to compile.
    return run_tool({"sh", "-c", R"(OCL_ICD_VENDORS=/nonexistent "$0" "$1" >"$2")", bundle / "check",
                     home_ / "plan.jsonl", home_ / "out.jsonl"});
  };
  EXPECT_THAT(check(), AllOf(HasSubstr("cpu tuned: passed RFC 7748"), HasSubstr("opencl tuned: skipped: ")));
  EXPECT_EQ(json_of("import out.jsonl")[0]["points"], "1 ok");

  std::string vectors = read_file(bundle / "rfc7748.txt");
  vectors[vectors.size() - 2] = '0';
  std::ofstream(bundle / "rfc7748.txt") << vectors;
  EXPECT_THAT(check, testing::ThrowsMessage<std::runtime_error>(HasSubstr("cpu tuned: FAILED")));
}

}  // namespace
}  // namespace mulbench::test
