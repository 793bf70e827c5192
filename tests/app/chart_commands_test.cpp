// The chart options of `export`.
#include <gmock/gmock.h>

#include "tests/app/program.h"

namespace mulbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ChartCommands : public Program {
 protected:
  ChartCommands() { mulbench("run multiprecision strategy=lazy-doubling,tuned bits=160,256"); }

  std::string svg(const std::string& options) {
    const Outcome outcome = mulbench("export 1 -o chart.svg " + options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return read_file(home_ / "chart.svg");
  }
};

TEST_F(ChartCommands, DrawEachNamedChartOfTheStudy) {
  EXPECT_THAT(svg("--chart mix"),
              AllOf(HasSubstr("Loads"), HasSubstr("lazy doubling (Kim 2009)"), HasSubstr("160 bits")));
  EXPECT_THAT(svg("--chart trade-off"), AllOf(HasSubstr("Flash (bytes)"), HasSubstr("Pareto front")));
  EXPECT_THAT(svg("--chart peers"), AllOf(HasSubstr("micro-ecc"), HasSubstr("relative to tuned")));
  EXPECT_THAT(svg("--chart peers --no-peers --hide lazy-doubling"),
              AllOf(Not(HasSubstr("micro-ecc")), Not(HasSubstr(">lazy doubling<"))));
  EXPECT_THAT(svg("--chart heat-map --size single"), HasSubstr("width=\"88.9mm\""));
}

TEST_F(ChartCommands, ThePaperAndThePeersShareAChartWithEachCountNamed) {
  EXPECT_THAT(svg("--chart paper-and-peers"),
              AllOf(HasSubstr("Kim 2009"), HasSubstr("MIRACL"), HasSubstr(">Body cycles<"),
                    HasSubstr("Cycles: From the")));
}

TEST_F(ChartCommands, OurRunJoinsAPapersTableAsARatioIfThePlatformDiffers) {
  mulbench("run modexp strategy=morita-yang,montgomery bits=512 exponent_bits=160");
  for (const auto& [options, label] :
       {std::pair{"lim --chart figure-6 --with 2", "Time, relative to Morita-Yang"},
        {"kim2009 --chart table-2 --with 1", ">Body cycles<"}}) {
    ASSERT_EQ(mulbench(std::string("export -o joined.svg ") + options).status, 0);
    EXPECT_THAT(read_file(home_ / "joined.svg"), AllOf(HasSubstr(label), HasSubstr("(published)"),
                                                       HasSubstr("ours "), Not(HasSubstr("(which"))));
  }
}

TEST_F(ChartCommands, BesideAPeerEachSideStatesItsTimingAndItsInstructions) {
  const Outcome outcome = mulbench(
      "run modexp bits=128 strategy=tuned,tuned-constant-time,openssl-pair code_path=portable --inputs 8");
  EXPECT_THAT(outcome.err, HasSubstr("Not constant time: tuned, on plain C++."));
  mulbench("export last -o terms.md");
  EXPECT_THAT(read_file(home_ / "terms.md"),
              AllOf(HasSubstr("Constant time: "), HasSubstr("OpenSSL pair, on "),
                    HasSubstr("Not constant time: tuned")));
}

// The fixed exponent saves a fifth of the products, which no noise hides.
TEST_F(ChartCommands, TheLeakTestFlagsTheVariableTimePowerAndFailsAGate) {
  EXPECT_THAT(mulbench("run modexp bits=256 strategy=tuned --inputs 8 --leak-test 20000").out,
              HasSubstr("leaks"));
  EXPECT_EQ(mulbench("compare 2 2 --fail-on leak").status, 1);
}

TEST_F(ChartCommands, OverlayARunOfTheStudyOrOfAnother) {
  mulbench("run multiprecision strategy=tuned bits=192");
  EXPECT_THAT(svg("--with last --with 2 --with 1"),
              AllOf(HasSubstr(">tuned, run 1<"), HasSubstr(">tuned, run 2<")));
  mulbench("run faulty");
  EXPECT_THAT(svg("--with last --metric cycles"), AllOf(HasSubstr("ATmega128, tuned, 160 bits (simulated)"),
                                                        HasSubstr("faulty: no point has cycles")));
}

TEST_F(ChartCommands, RefuseWhatCannotBeDrawnAndSayWhy) {
  for (const auto& [options, why] : std::map<std::string, std::string>{
           {"--chart mixx", "Did you mean 'mix'?"},
           {"--with 7", "7"},
           {"--hide tunes", "Did you mean 'tuned'?"},
           {"--no-paper --hide tuned --hide lazy-doubling", "leaves no series"},
           {"--stack mul,lod", "Did you mean 'load'?"},
           {"--against flash --bars", "excludes"},
           {"--relative bits=160,256", "takes one value"},
           {"--x-range 200", "LOW..HIGH"},
           {"--size single --width 600", "excludes"},
           {"--rename tunes=x", "Did you mean 'tuned'?"},
           {"--style tuned=red", "#d55e00"},
           {"--beside flash", "same unit"},
           {"--claim none", "claim"},
           {"--legend left", "--legend"},
           {"--dpi 0", "--dpi"}}) {
    const Outcome outcome = mulbench("export 1 -o chart.png " + options);
    EXPECT_EQ(outcome.status, 2) << options;
    EXPECT_THAT(outcome.err, HasSubstr(why));
  }
  EXPECT_FALSE(std::filesystem::exists(home_ / "chart.png"));
}

}  // namespace
}  // namespace mulbench::test
