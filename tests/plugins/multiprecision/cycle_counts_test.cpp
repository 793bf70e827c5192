// Exact counts against the paper, the peers and each other.
#include <gtest/gtest.h>

#include "tests/plugins/multiprecision/points.h"

namespace mulbench::multiprecision {
namespace {

double metric_at(const Point& point, const std::string& metric) {
  return readings_at(point).at(metric).value;
}

TEST(PaperStrategies, AreCloseToTable2) {
  int compared = 0;
  for (const Figure& figure : MultiprecisionStudy().describe().literature.figures) {
    if (figure.source == "Table 2") {
      const double tolerance = plugin::integer_at(figure.point, "bits") == 64 ? 0.10 : 0.05;
      EXPECT_NEAR(metric_at(figure.point, "body_cycles"), figure.value, tolerance * figure.value);
      ++compared;
    }
  }
  EXPECT_EQ(compared, 10);
}

TEST(PaperStrategies, MultiplyLoadAndStoreAsInTable1) {
  for (const auto& [strategy, loads] : {std::pair{"carry-catcher", 100}, {"lazy-doubling", 120}}) {
    const auto readings = readings_at(point_of("square", strategy, 160));
    const auto value = [&](const char* metric) { return readings.at(metric).value; };
    EXPECT_EQ(value("mul"), 210);
    EXPECT_EQ(value("load"), loads);
    EXPECT_EQ(value("store"), 40);
    EXPECT_EQ(value("body_cycles"), value("add_adc") + value("move") + value("other_cycles") +
                                        2 * (value("mul") + value("load") + value("store")));
    EXPECT_EQ(value("adcc_cycles"), value("body_cycles") - 210);
    EXPECT_EQ(readings.at("adcc_cycles").origin, Origin::Modelled);
  }
}

// Hutter and Wenger count 80 loads and 60 stores.
TEST(OperandCaching, MovesNoMoreBytesThanItsAuthors) {
  const auto readings = readings_at(point_of("multiply", "operand-caching", 160));
  EXPECT_LE(readings.at("load").value, 80);
  EXPECT_EQ(readings.at("store").value, 60);
}

TEST(Karatsuba, SavesAQuarterOfTheProductsAtEachLevel) {
  const Point point = point_of("multiply", "karatsuba", 256);
  EXPECT_EQ(metric_at(point, "mul"), 3 * 16 * 16);
  EXPECT_EQ(metric_at(overridden(point, {{"levels", 3}}), "mul"), 27 * 4 * 4);
}

TEST(Tuned, BeatsEveryPeer) {
  std::map<std::string, int> compared;
  for (const Figure& figure : MultiprecisionStudy().describe().literature.figures) {
    if (!figure.peer.empty() && figure.metric != "flash") {
      // A paper may have left out the saving of registers, so ours leaves it out too.
      const char* metric = figure.origin == Origin::Published ? "body_cycles" : "cycles";
      EXPECT_LT(metric_at(overridden(figure.point, {{"strategy", "tuned"}}), metric), figure.value)
          << figure.peer << " at " << plugin::integer_at(figure.point, "bits") << " bits";
      ++compared[figure.peer];
    }
  }
  EXPECT_EQ(compared["micro-ecc"], 8);
  EXPECT_EQ(compared["OsEID"], 12);
  EXPECT_EQ(compared["Hutter-Schwabe"], 2);
}

TEST(Compact, TradesCyclesForFlash) {
  const Point point = point_of("multiply", "compact", 256);
  auto larger = readings_at(point_of("multiply", "tuned", 256));
  for (const int limit : {4096, 3072, 512, 192}) {
    auto smaller = readings_at(overridden(point, {{kFlashLimitAxis, limit}}));
    EXPECT_LE(smaller.at("flash").value, limit);
    EXPECT_LT(smaller.at("flash").value, larger.at("flash").value) << limit;
    EXPECT_GT(smaller.at("cycles").value, larger.at("cycles").value) << limit;
    larger = smaller;
  }
  EXPECT_THROW(readings_at(overridden(point, {{kFlashLimitAxis, 64}})), plugin::Skip);
}

// Liu et al. take 85,000 and 48,000 cycles in the same flash.
TEST(Compact, HasTheseCyclesAt1024BitsInTwoKilobytes) {
  for (const auto& [operation, cycles] : {std::pair{"multiply", 70535}, {"square", 42319}}) {
    const auto readings =
        readings_at(overridden(point_of(operation, "compact", 1024), {{kFlashLimitAxis, 2048}}));
    EXPECT_EQ(readings.at("cycles").value, cycles);
    EXPECT_LE(readings.at("flash").value, 2048);
    EXPECT_EQ(readings.at("secret_branches").value, 0);
    EXPECT_EQ(readings.at("secret_addresses").value, 0);
  }
}

TEST(Tuned, FitsTheSmallestChipAtTheLargestSize) {
  const double on_uno = metric_at(point_of("multiply", "tuned", kMaxAvrBits, "atmega328p"), "cycles");
  EXPECT_LT(on_uno, 1.01 * metric_at(point_of("multiply", "tuned", kMaxAvrBits), "cycles"));
}

class TunedOn : public testing::TestWithParam<const char*> {};
TEST_P(TunedOn, IsNoSlowerThanAnyStrategyThatFits) {
  const avr::Chip& chip = avr::chip_named(GetParam());
  for (int bits = kBitStep; bits <= kMaxAvrBits; bits += kBitStep) {
    std::map<std::string, avr::Program> tuned;
    for (const char* operation : {"square", "multiply"}) {
      tuned[operation] = generate_kernel(point_of(operation, "tuned", bits), chip).program;
    }
    for (const auto& [operation, strategy] : kernel_kinds()) {
      if (strategy == "tuned" || strategy == "compact") {
        continue;
      }
      const avr::Program other = generate_kernel(point_of(operation, strategy, bits), chip).program;
      if (other.machine_code().size() <= chip.flash_bytes) {
        SCOPED_TRACE(testing::Message() << operation << " " << strategy << " " << bits);
        EXPECT_LE(tuned[operation].machine_code().size(), chip.flash_bytes);
        EXPECT_LE(tuned[operation].straight_line_cycles(chip), other.straight_line_cycles(chip));
      }
    }
  }
}
INSTANTIATE_TEST_SUITE_P(Multiprecision, TunedOn,
                         testing::Values("atmega128", "atmega328p", "atxmega256a3bu"));

TEST(Counts, DoNotDependOnTheSeed) {
  const Point point = point_of("multiply", "tuned", 256);
  for (const auto& [metric, reading] : readings_at(point, {.seed = 1})) {
    EXPECT_EQ(readings_at(point, {.seed = 2}).at(metric).value, reading.value) << metric;
  }
}

}  // namespace
}  // namespace mulbench::multiprecision
