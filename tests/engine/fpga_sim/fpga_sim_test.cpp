#include <CounterModel.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/fpga_sim/liberty.h"
#include "engine/fpga_sim/verilated_simulator.h"
#include "engine/fpga_sim/virtex.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::fpga_sim {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Counter = VerilatedSimulator<CounterModel>;

constexpr const char* kCounterSource =
#include "counter.sv.inc"
    ;

void run(Counter& counter, bool reset, int cycles) {
  counter.ports().rst_ni = !reset;
  for (int cycle = 0; cycle < cycles; ++cycle) {
    counter.settle();
    counter.tick();
  }
}

TEST(RtlSimulator, GivesOneEdgeForEachTick) {
  Counter counter;
  run(counter, true, 1);
  run(counter, false, 7);
  EXPECT_EQ(counter.ports().count_o, 7);
  EXPECT_EQ(counter.ports().square_o, 49);
}

TEST(RtlSimulator, StartsWithArbitraryBitsThatRepeat) {
  const int first = Counter().ports().count_o;
  EXPECT_NE(first, 0);
  EXPECT_EQ(Counter().ports().count_o, first);
}

TEST(RtlSimulator, RecordsAtTheClockGivenWhileOthersComeAndGo) {
  Counter counter;
  std::make_unique<Counter>()->record(1e6);
  counter.record(50e6);
  run(counter, true, 1);
  run(counter, false, 2);
  const std::string waveform = counter.waveform();
  EXPECT_THAT(waveform, HasSubstr("$timescale 1ps $end"));
  EXPECT_THAT(waveform, HasSubstr(" count_o [15:0] $end"));
  // The third rising edge is at 2.5 periods of 20 ns.
  EXPECT_THAT(waveform.substr(waveform.find("#50000\n")), HasSubstr("b0000000000000010 "));
  EXPECT_THAT(waveform.substr(0, waveform.find("#50000\n")), testing::Not(HasSubstr("b0000000000000010 ")));
}

class RtlSynthesis : public testing::Test {
 protected:
  // A stand-in that counts its runs, and then does `commands`.
  Program stand_in(const std::string& commands, const std::string& version = "Yosys 1") {
    const auto program = folder_.write(
        "yosys", "#!/bin/sh\necho >>\"$(dirname \"$0\")/runs\"\necho '2.7. Executing ABC pass (mapping).'\n" +
                     commands + "\n");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    return {program, version};
  }

  static Area finished(Synthesis& synthesis) {
    std::optional<std::filesystem::path> folder;
    while (!(folder = synthesis.wait(20ms))) {
    }
    return area_in(*folder).value();
  }

  Area synthesised(const Program& yosys, const Design& design) {
    Synthesis synthesis(virtex_flow(yosys, design), folder_ / "cache");
    return finished(synthesis);
  }

  [[nodiscard]] size_t runs() const { return test::read_file(folder_ / "runs").size(); }

  static constexpr const char* kReport =
      R"(printf '4 objects.\n3 objects.\n2 objects.\nLongest path (length=1):\n' >area.txt)";
  static constexpr Area kReported{4, 3, 2, 1};

  test::TemporaryDirectory folder_;
  Design design_{"counter", {{"counter.sv", kCounterSource}}};
};

TEST_F(RtlSynthesis, CountsTheCellsOfARealDesign) {
  const std::optional<Program> yosys = find_yosys();
  if (!yosys) {
    GTEST_SKIP() << "Yosys is not installed";
  }
  design_.parameters["Width"] = 12;
  const Area area = synthesised(*yosys, design_);
  EXPECT_EQ(area.flip_flops, 12);
  EXPECT_EQ(area.dsps, 1);
  EXPECT_GE(area.luts, 1);
  // An inverter, and a carry cell for every four bits. Through the flip-flops it would be a loop.
  EXPECT_EQ(area.logic_depth, 4);
}

TEST(Liberty, FindsCellsByWhatTheyDo) {
  const Library library = parse_liberty(R"lib(/* cell (decoy) { */ library ("tiny") {
    cell (big) { area : 9; pin (A) { direction : input; } pin (B) { direction : input; } pin (Y) { function : "!(A B)"; } }
    cell (nor) { area : 1; pin (A) { direction : input; } pin (B) { direction : input; } pin (Y) { function : "(A+B)'"; } }
    cell (barred) { area : 2; dont_use : true; pin (A) { direction : input; } pin (B) { direction : input; } pin (Y) { function : "!(A&B)"; } }
    cell ("nand") { area : 3.75; pg_pin (V) { direction : input; } pin ("Y") { function : "(!A) | (!B)"; }
      pin ("A") { direction : "input"; } pin ("B") { direction : "input"; } }
    cell (not) { area : 2; pin (I) { direction : input; } pin (Z) { function : "!I"; } }
    cell (add) { area : 20; pin (A) { direction : input; } pin (B) { direction : input; } pin (CI) { direction : input; }
      pin (CO) { function : "A*B + CI*A^B"; } pin (S) { function : "A^B^CI"; } } })lib");
  EXPECT_EQ(library.name, "tiny");
  EXPECT_EQ(library.nand2_area, 3.75);
  EXPECT_EQ(library.inverter, "not");
  EXPECT_THAT(library.full_adder.value(),
              testing::FieldsAre("add", testing::ElementsAre("A", "B", "CI"), "S", "CO"));
  for (const char* text : {"", "/*", "\"", "library (x) { cell (", "hello"}) {
    EXPECT_ERROR(std::runtime_error, parse_liberty(text), "is not a Liberty library");
  }
}

TEST_F(RtlSynthesis, RunsAgainOnlyForAnotherDesignOrVersion) {
  EXPECT_EQ(synthesised(stand_in(kReport), design_), kReported);
  EXPECT_EQ(synthesised(stand_in(kReport), design_), kReported);
  EXPECT_EQ(runs(), 1);
  synthesised(stand_in(kReport, "Yosys 2"), design_);
  EXPECT_EQ(runs(), 2);
  design_.sources[0].text += ' ';
  synthesised(stand_in(kReport), design_);
  EXPECT_EQ(runs(), 3);
  design_.parameters["Width"] = 8;
  synthesised(stand_in(kReport), design_);
  EXPECT_EQ(runs(), 4);
}

TEST_F(RtlSynthesis, DoesWithoutACacheThatIsDamagedOrCannotBeMade) {
  synthesised(stand_in(kReport), design_);
  for (const auto& entry : std::filesystem::directory_iterator(folder_ / "cache")) {
    std::ofstream(entry.path() / "area.txt") << "9 objects.\n9 objects.\n9 objects.\nLongest path (length=9";
  }
  EXPECT_EQ(synthesised(stand_in(kReport), design_), kReported);

  Synthesis synthesis(virtex_flow(stand_in(kReport), design_), folder_.write("a-file", "") / "cache");
  EXPECT_EQ(finished(synthesis), kReported);
}

TEST_F(RtlSynthesis, ASecondRequestWaitsForTheFirst) {
  const Program yosys =
      stand_in(std::string("until [ -e \"$(dirname \"$0\")/go\" ]; do sleep 0.02; done\n") + kReport);
  Synthesis first(virtex_flow(yosys, design_), folder_ / "cache");
  Synthesis second(virtex_flow(yosys, design_), folder_ / "cache");
  while (first.progress().find("ABC pass") == std::string::npos) {
    ASSERT_FALSE(first.wait(20ms));
  }
  EXPECT_FALSE(second.wait(1ms));
  EXPECT_THAT(second.progress(), HasSubstr("waiting for another worker"));
  folder_.write("go", "");
  EXPECT_EQ(finished(first), kReported);
  EXPECT_EQ(finished(second), kReported);
  EXPECT_EQ(runs(), 1);
}

TEST_F(RtlSynthesis, ARequestThatIsDroppedHoldsUpNoOther) {
  Synthesis(virtex_flow(stand_in("sleep 600"), design_), folder_ / "cache").wait(20ms);
  EXPECT_EQ(synthesised(stand_in(kReport), design_), kReported);
}

TEST_F(RtlSynthesis, AFailureGivesItsCauseAndIsNotCached) {
  EXPECT_ERROR(std::runtime_error,
               synthesised(stand_in("echo 'a.sv:3: ERROR: syntax error'; exit 1"), design_),
               "Yosys 1 could not synthesise counter: syntax error");
  EXPECT_ERROR(std::runtime_error, synthesised(stand_in(kReport + std::string("; exit 3")), design_),
               "it ended with status 3");
  EXPECT_ERROR(std::runtime_error, synthesised(stand_in(""), design_), "it left no report");
  EXPECT_ERROR(
      std::runtime_error,
      synthesised(
          stand_in(
              R"(printf '4 objects.\n3 objects.\n2 objects.\nWarning: Detected loop\n(length=9)' >area.txt)"),
          design_),
      "it left no report");
}

}  // namespace
}  // namespace mulbench::fpga_sim
