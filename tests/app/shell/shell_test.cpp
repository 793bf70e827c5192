// Completion and the man page.
#include <regex>
#include <sstream>

#include <gmock/gmock.h>

#include "tests/app/program.h"
#include "tests/support/run_tool.h"

namespace mulbench::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Shell : public Program {
 protected:
  // What our script for bash offers on Tab.
  std::vector<std::string> tab(const std::string& line) {
    const std::string script = MULBENCH_SOURCE "/resources/completions/mulbench.bash";
    std::istringstream output(run_tool(
        {"env", "XDG_DATA_HOME=", "HOME=" + home_.path().string(), "bash", "-c",
         R"(source "$1"; cd; COMP_WORDBREAKS==; COMP_LINE=$3; COMP_POINT=${#3}; _mulbench "$2"; echo "${COMPREPLY[@]}")",
         "bash", script, MULBENCH_PROGRAM, "mulbench " + line}));
    return {std::istream_iterator<std::string>(output), {}};
  }
};

TEST_F(Shell, CompletesCommandsOptionsAndTheirChoices) {
  EXPECT_THAT(tab("re"), ElementsAre("resume", "reproduce", "restore"));
  EXPECT_THAT(tab("--db run.sqlite do"), ElementsAre("doctor"));
  EXPECT_THAT(tab("run x --la"), ElementsAre("--launcher"));
  EXPECT_THAT(tab("show 1 --format "), ElementsAre("table", "csv", "json"));
  EXPECT_THAT(tab("--man"), IsEmpty());
}

TEST_F(Shell, CompletesWhatThePluginsDescribe) {
  EXPECT_THAT(tab("run mod"), ElementsAre("modmul", "modexp"));
  EXPECT_THAT(tab("run multiprecision bits=64 --jobs 2 str"), ElementsAre("strategy="));
  EXPECT_THAT(tab("run multiprecision operation="), ElementsAre("square", "multiply", "montgomery"));
  EXPECT_THAT(tab("eval multiprecision strategy=comba,tu"), ElementsAre("comba,tuned"));
  EXPECT_THAT(tab("reproduce choe2020 kim"), ElementsAre("kim2009"));
}

TEST_F(Shell, CompletesRunsAndCreatesNoDatabase) {
  EXPECT_THAT(tab("show --db a.sqlite "), ElementsAre("last"));
  EXPECT_FALSE(std::filesystem::exists(home_ / "a.sqlite"));
  mulbench("run faulty --db a.sqlite");
  mulbench("run faulty --db a.sqlite");
  mulbench("delete 1 --db a.sqlite");
  EXPECT_THAT(tab("compare --db 'a.sqlite' last "), ElementsAre("2", "last"));
  EXPECT_THAT(tab("--db=a.sqlite restore "), ElementsAre("1"));
}

TEST_F(Shell, LeavesFilesAndMistakesToTheShell) {
  for (const char* line :
       {"import ", "export last -o ", "run sweep.toml b", "run modexp nothing=", "show 'open"}) {
    EXPECT_THAT(tab(line), IsEmpty()) << line;
  }
}

TEST_F(Shell, CompletionStartsNoLauncher) {
  EXPECT_THAT(tab("run --launcher 'touch started' --worker started "), Contains("modexp"));
  EXPECT_FALSE(std::filesystem::exists(home_ / "started"));
}

TEST_F(Shell, TheManPageHasEveryCommandAndOptionOfTheHelp) {
  const std::string page = std::regex_replace(mulbench("--man-page").out, std::regex(R"(\\-)"), "-");
  EXPECT_THAT(page,
              AllOf(HasSubstr(".SS \"export RUN -o FILE\""), HasSubstr("\\fB--format\\fR table|csv|json")));
  const std::regex option("--[a-z-]+");
  for (const std::string& command : tab("")) {
    EXPECT_THAT(page, HasSubstr(".SS \"" + command));
    const std::string help = mulbench(command + " --help").out;
    for (auto found = std::sregex_iterator(help.begin(), help.end(), option); found != std::sregex_iterator();
         ++found) {
      EXPECT_THAT(page, HasSubstr(found->str())) << command;
    }
  }
}

}  // namespace
}  // namespace mulbench::test
