// The study as the worker sees it: its counts, what it refuses, and what it keeps.
#include "plugins/modmul/study.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/fpga_sim/synthesis.h"
#include "engine/json.h"
#include "engine/run/description_check.h"
#include "plugins/modmul/inputs.h"
#include "plugins/modmul/moduli.h"
#include "plugins/modmul/oracle.h"
#include "tests/plugins/modmul/points.h"
#include "tests/support/expect_error.h"
#include "tests/support/run_tool.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::modmul {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<double> values_at(const Point& point, const std::vector<std::string>& metrics) {
  const std::map<std::string, Reading> readings = readings_at(point);
  std::vector<double> values;
  values.reserve(metrics.size());
  for (const std::string& metric : metrics) {
    values.push_back(readings.at(metric).value);
  }
  return values;
}

const std::vector<std::string> kProductCounts{"multiply_cycles", "reduce_cycles", "cycles",
                                              "cycles_per_result"};
const std::string kEven = "0x8" + std::string(47, '0');

TEST(ModmulDescription, AgreesWithItsPublishedData) {
  const StudyDescription study = ModmulStudy().describe();
  EXPECT_THAT(inconsistencies(study), testing::IsEmpty());
  EXPECT_EQ(study.literature.claims.size(), 33);
}

TEST(ModmulDescription, NamesTheRightPrimes) {
  EXPECT_EQ(modulus_from("p521"), Integer::all_ones(521));
  EXPECT_EQ(modulus_from("p256").hex(), "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
  EXPECT_EQ(modulus_from("secp192k1").hex(), "fffffffffffffffffffffffffffffffffffffffeffffee37");
  for (const NamedModulus& named : named_moduli()) {
    EXPECT_THAT(named.name, HasSubstr(std::to_string(modulus_from(named.name).bit_length())));
  }
}

TEST(ModmulCounts, ChoeShinMeetsTable2AndTunedBeatsIt) {
  for (const NamedModulus& named : named_moduli()) {
    SCOPED_TRACE(named.name);
    const bool wide = modulus_from(named.name).bit_length() > 256;
    EXPECT_EQ(values_at(point_of("choe-shin", named.name), kProductCounts),
              (wide ? std::vector<double>{5, 12, 17, 17} : std::vector<double>{1, 4, 5, 5}));
    EXPECT_EQ(values_at(point_of("tuned", named.name), kProductCounts),
              (wide ? std::vector<double>{3, 6, 9, 8} : std::vector<double>{1, 3, 4, 3}));
  }
}

// The iterations are those of the paper's Figure 2, worked out on big integers.
TEST(ModmulCounts, NikhilamDivisionTakesTheIterationsOfFigure2) {
  const std::map<std::string, int> more_than_two{{"p256", 9},
                                                 {"brainpoolP192r1", 96},
                                                 {"brainpoolP224r1", 87},
                                                 {"brainpoolP256r1", 165},
                                                 {"brainpoolP384r1", 338}};
  for (const NamedModulus& named : named_moduli()) {
    const int iterations = more_than_two.contains(named.name) ? more_than_two.at(named.name) : 2;
    const int cycles_each = modulus_from(named.name).bit_length() > 256 ? 6 : 2;
    EXPECT_THAT(values_at(point_of("choe-shin", named.name), {"setup_iterations", "setup_cycles"}),
                ElementsAre(iterations, cycles_each * iterations + 3))
        << named.name;
  }
}

TEST(ModmulCounts, TheSerialCoresFollowTheSize) {
  EXPECT_THAT(values_at(point_of("interleaved", "p521"), kProductCounts), ElementsAre(521, 0, 521, 521));
  for (int word_bits = kWordStep; word_bits <= kMaxWordBits; word_bits += kWordStep) {
    for (const int bits : kModulusBits) {
      const int once = 2 * ((bits + word_bits - 1) / word_bits) + 1;
      EXPECT_THAT(values_at(point_of("montgomery", "p" + std::to_string(bits), word_bits), kProductCounts),
                  ElementsAre(once, once, 2 * once, 2 * once));
    }
  }
}

TEST(ModmulCounts, UtilisationIsThePassesOverTheCycles) {
  const auto percent = [](const char* strategy, const char* modulus) {
    return readings_at(point_of(strategy, modulus)).at("multiplier_utilisation").value;
  };
  EXPECT_DOUBLE_EQ(percent("choe-shin", "p256"), 100.0 * 3 / 5);
  EXPECT_DOUBLE_EQ(percent("choe-shin", "p521"), 100.0 * 11 / 17);
  EXPECT_DOUBLE_EQ(percent("tuned", "p256"), 100);
  EXPECT_DOUBLE_EQ(percent("tuned", "p521"), 100);
  EXPECT_FALSE(readings_at(point_of("interleaved")).contains("multiplier_utilisation"));
}

TEST(ModmulCounts, TimesAreModelledAtTheClockChosen) {
  const auto readings = readings_at(overridden(point_of("tuned"), {{"clock_mhz", 100}}));
  EXPECT_DOUBLE_EQ(readings.at("latency").value, 40e-9);
  EXPECT_DOUBLE_EQ(readings.at("time").value, 30e-9);
  EXPECT_DOUBLE_EQ(readings.at("throughput").value, 1 / 30e-9);
  for (const auto& [metric, reading] : readings) {
    const bool needs_clock = metric == "latency" || metric == "time" || metric == "throughput";
    EXPECT_EQ(reading.origin, needs_clock ? Origin::Modelled : Origin::Simulated) << metric;
  }
}

TEST(ModmulOracle, KeepsTheInputOfAWrongResult) {
  const Operands operands{Integer::from_hex("2"), Integer::from_hex("3")};
  try {
    check_product(operands, modulus_from("p192"), Integer::from_hex("7"));
    FAIL();
  } catch (const plugin::WrongResult& wrong) {
    EXPECT_THAT(wrong.evidence, testing::IsSupersetOf(Facts{{"a", "2"}, {"expected", "6"}, {"result", "7"}}));
  }
}

TEST(ModmulEval, TakesTheModulusFromTheLineOrTheAxis) {
  ModmulStudy study;
  const std::string half = "1" + std::string(24, '0');  // 2^96
  for (const Strategy& strategy : strategies()) {
    const Point point = point_of(strategy.name, "p192");
    EXPECT_EQ(study.eval(point, {{"a", half}, {"b", "0x" + half}})["result"], "10000000000000001");
    EXPECT_EQ(study.eval(point, {{"a", half}, {"b", half}, {"modulus", std::string(48, 'F')}})["result"],
              "1");
    EXPECT_EQ(study.eval(point, {{"a", half}, {"b", half}, {"modulus", "secp192k1"}})["result"], "1000011c9");
    EXPECT_EQ(study.eval(point, {{"a", "0"}, {"b", half}})["result"], "0");
  }
}

TEST(ModmulEval, RefusesBadInputWithTheReason) {
  const auto refuses = [](const Point& point, const Json& input, const char* reason) {
    EXPECT_ERROR(std::invalid_argument, ModmulStudy().eval(point, input), reason);
  };
  Point point = point_of("tuned");
  refuses(point, {{"a", "1"}, {"b", modulus_from("p256").hex()}}, "b is out of range");
  refuses(point, {{"a", std::string(200, 'f')}, {"b", "1"}}, "a has more than 521 bits");
  refuses(point, {{"a", "-1"}, {"b", "1"}}, "a is not an unsigned integer in hex");
  refuses(point, {{"a", "1"}}, "needs \"b\"");
  refuses(point, {{"a", "1"}, {"b", "1"}, {"modulus", "7" + std::string(15, 'f')}},
          "modulus has 63 bits, and must have 64 to 521");
  refuses(point_of("choe-shin"), {{"a", "1"}, {"b", "1"}, {"modulus", "p25519"}},
          "255 bits, and the paper's core takes only 192, 224, 256, 384, 521");
  refuses(point, {{"a", "0"}, {"b", "0"}, {"modulus", "0"}}, "modulus has 0 bits");
  refuses(point, {{"a", "0"}, {"b", "0"}, {"modulus", "p255"}}, "modulus is neither the name of a curve");
  refuses(point_of("montgomery"), {{"a", "1"}, {"b", "1"}, {"modulus", kEven}}, "the modulus is even");
  point.erase("modulus");
  refuses(point, {{"a", "1"}, {"b", "1"}}, "needs \"modulus\"");
}

TEST(ModmulSkips, GiveTheReasonAndTheRemedy) {
  EXPECT_ERROR(plugin::Skip, ModmulStudy().open(point_of("montgomery", kEven), {}), "use another strategy");
  EXPECT_EQ(readings_at(point_of("tuned", kEven)).at("cycles").value, 4);

  const std::string path = std::getenv("PATH");
  setenv("PATH", "", 1);
  EXPECT_ERROR(plugin::Skip, ModmulStudy().open(overridden(point_of("tuned"), {{"synthesis", "on"}}), {}),
               "install the package yosys");
  EXPECT_ERROR(plugin::Skip, ModmulStudy().open(overridden(point_of("tuned"), {{"synthesis", "asic"}}), {}),
               "install the package yosys");
  setenv("PATH", path.c_str(), 1);
}

TEST(ModmulTrace, NamesTheStateAndTheBlocksOfEachCycle) {
  const Json trace = ModmulStudy().trace(point_of("choe-shin", "p192"), {{"a", "6"}, {"b", "7"}});
  EXPECT_EQ(trace["result"], "2a");
  std::vector<std::string> cycles;
  for (const Json& step : trace["steps"]) {
    cycles.push_back(step["state"].get<std::string>() + step["blocks"].dump());
  }
  EXPECT_THAT(cycles, ElementsAre("Idle[]", R"(Product["multiplier"])", R"(Estimate["multiplier","adder"])",
                                  R"(Multiple["multiplier"])", R"(Subtract["adder"])",
                                  R"(Correct["side_adder","corrector"])", "Idle[]"));
  EXPECT_EQ(trace["setup_steps"].size(), trace["setup_cycles"].get<size_t>() + 2);
}

TEST(ModmulTrace, TheNamesOfTheStatesAreInTheOrderOfTheRtl) {
  for (const char* name : {"choe-shin", "montgomery", "tuned"}) {
    const Variant variant(point_of(name));
    std::vector<std::string> declared;
    for (const fpga_sim::SourceFile& source : variant.design().sources) {
      std::istringstream lines(source.text);
      bool in_enum = false;
      for (std::string line, word; std::getline(lines, line);) {
        std::istringstream(line) >> word;
        in_enum = in_enum && word != "}";
        if (in_enum && word != "//") {
          declared.push_back(word.substr(0, word.find(',')));
        }
        in_enum = in_enum || line.ends_with("typedef enum logic [3:0] {");
      }
    }
    EXPECT_EQ(declared, variant.strategy().states);
  }
}

TEST(ModmulKeep, WritesAWaveformThatGtkWaveReads) {
  const test::TemporaryDirectory kept;
  ModmulStudy().open(point_of("tuned"), {.keep_directory = kept.path()});
  EXPECT_THAT(test::read_file(kept / "tuned.sv"), HasSubstr("module tuned"));
  const std::string waveform = test::read_file(kept / "waveform.vcd");
  EXPECT_THAT(waveform, HasSubstr(" result_o [520:0] $end"));
  EXPECT_THAT(waveform, HasSubstr("\n#15625\n"));  // half a cycle at 32 MHz
  if (!find_program("vcd2fst")) {
    GTEST_SKIP() << "GTKWave is not installed";
  }
  test::run_tool({"vcd2fst", kept / "waveform.vcd", kept / "waveform.fst"});
  EXPECT_THAT(test::run_tool({"fst2vcd", kept / "waveform.fst"}),
              testing::AllOf(HasSubstr(" side_adder $end"), HasSubstr("b0" + std::string(265, '0'))));
}

TEST(ModmulSynthesis, YosysElaboratesEveryCoreWithNoWarning) {
  if (!fpga_sim::find_yosys()) {
    GTEST_SKIP() << "Yosys is not installed";
  }
  for (const Strategy& strategy : strategies()) {
    const test::TemporaryDirectory folder;
    const fpga_sim::Design design = Variant(point_of(strategy.name)).design();
    design.write_sources(folder.path());
    std::vector<std::string> command{
        "yosys",
        "-q",
        "-f",
        "verilog -sv -noautowire",
        "-p",
        "hierarchy -check -top " + design.top + "; proc; check -assert; select -assert-none t:$dlatch"};
    for (const fpga_sim::SourceFile& source : design.sources) {
      command.push_back((folder / source.name).string());
    }
    EXPECT_EQ(test::run_tool(command), "") << strategy.name;
  }
}

// Shows that the design which Yosys measures is the one that was checked. It needs GTKWave's vcd2fst.
TEST(ModmulSynthesis, DISABLED_YosysSimulatesTheSameWaveforms) {
  for (const Strategy& strategy : strategies()) {
    for (const char* name : {"p224", "p384"}) {
      const test::TemporaryDirectory kept;
      const Point point = point_of(strategy.name, name);
      ModmulStudy().open(point, {.keep_directory = kept.path()});
      const std::string script = test::read_file(kept / "synthesis.ys");
      test::run_tool({"env", "-C", kept.path(), "yosys", "-q", "-p",
                      script.substr(0, script.find('\n')) + "; hierarchy -top " + strategy.top +
                          "; proc; flatten; sim -q -r waveform.vcd -scope TOP -sim-gold -vcd yosys.vcd"});

      // An unknown bit matches anything, so look for a result too.
      const Integer modulus = modulus_from(name);
      const Integer result = expected_product(test_operands(modulus, 0).back(), modulus);
      std::string bits;
      for (int bit = result.bit_length() - 1; bit >= 0; --bit) {
        bits += (result & Integer::power_of_two(bit)) == Integer{} ? '0' : '1';
      }
      EXPECT_NE(test::read_file(kept / "yosys.vcd").find(bits), std::string::npos) << strategy.name;
    }
  }
}

// Takes minutes, unless the cache has the answers.
TEST(ModmulSynthesis, DISABLED_TunedIsWithinAQuarterOfChoeShinsSizeAndDepth) {
  std::map<std::string, std::map<std::string, Reading>> of;
  for (const Strategy& strategy : strategies()) {
    of[strategy.name] = readings_at(overridden(point_of(strategy.name), {{"synthesis", "on"}}));
    EXPECT_EQ(of[strategy.name].at("luts").origin, Origin::Static);
  }
  EXPECT_EQ(of["choe-shin"].at("dsps").value, 11 * 16);
  EXPECT_EQ(of["interleaved"].at("dsps").value, 0);
  EXPECT_LE(of["tuned"].at("dsps").value, of["choe-shin"].at("dsps").value);
  // Its two shifters, which let it take any modulus, are some 5000 LUTs.
  EXPECT_LE(of["tuned"].at("luts").value, 1.25 * of["choe-shin"].at("luts").value);
  EXPECT_LE(of["tuned"].at("logic_depth").value, 1.25 * of["choe-shin"].at("logic_depth").value);
}

}  // namespace
}  // namespace mulbench::modmul
