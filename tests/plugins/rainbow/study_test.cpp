// The study as the worker sees it.
#include "plugins/rainbow/study.h"

#include <gtest/gtest.h>

#include "engine/hex.h"
#include "engine/json.h"
#include "engine/run/description_check.h"
#include "engine/sweep/sweep.h"
#include "engine/tool.h"
#include "plugins/rainbow/avr/chip_machine.h"
#include "tests/support/expect_error.h"
#include "tests/support/run_tool.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::rainbow {
namespace {

Point point_of(const char* operation, const char* strategy, Point more = {}) {
  static const StudyDescription kStudy = RainbowStudy().describe();
  more.merge(Point{{"operation", operation}, {"strategy", strategy}});
  return with_defaults(kStudy, more);
}

const Point kSmallSet{{"parameters", "small"}};

// The worst over the point's inputs.
std::map<std::string, double> figures_at(const Point& point, const plugin::OpenOptions& options = {}) {
  const auto opened = RainbowStudy().open(point, options);
  std::map<std::string, double> figures;
  for (int index = 0; index < opened->input_count(); ++index) {
    for (const Reading& reading : opened->sample(index)) {
      figures[reading.metric] = std::max(figures[reading.metric], reading.value);
    }
  }
  return figures;
}

TEST(RainbowStudy, TunedSigningBranchesOnTheKeyOnlyToRetry) {
  auto figures = figures_at(point_of("sign", "tuned"));
  // One for each layer, which avr-gcc 14 merges.
  EXPECT_THAT(figures["secret_branches"], testing::AnyOf(1, 2));
  EXPECT_GT(figures["secret_addresses"], 0);
  EXPECT_EQ(figures_at(point_of("sign", "subfield", kSmallSet)).at("secret_addresses"), 0);
  EXPECT_FALSE(figures_at(point_of("verify", "tuned", kSmallSet)).contains("secret_branches"));
}

TEST(RainbowStudy, ItsDescriptionHoldsTogether) {
  const StudyDescription study = RainbowStudy().describe();
  EXPECT_THAT(inconsistencies(study), testing::IsEmpty());
  EXPECT_THAT(study.summary, testing::HasSubstr("broken"));
  // Guards the transcription of Table 3, which gives each size twice.
  std::map<Point, std::map<std::string, double>> table;
  for (const Figure& figure : study.literature.figures) {
    if (figure.source == "Table 3") {
      table[figure.point][figure.metric] = figure.value;
    }
  }
  EXPECT_EQ(table.size(), 6);
  for (const auto& [point, row] : table) {
    EXPECT_NEAR(100 * row.at("flash") / kChipFlash, row.at("flash_share"), 0.05);
  }
}

TEST(RainbowStudy, TunedMeetsItsCycleBudgets) {
  const auto signing = figures_at(point_of("sign", "tuned"));
  EXPECT_LE(signing.at("cycles"), 1'400'000);
  EXPECT_EQ(signing.at("input_dependent"), 0);
  const auto verifying = figures_at(point_of("verify", "tuned"));
  EXPECT_LE(verifying.at("cycles"), 1'130'000);
  EXPECT_EQ(verifying.at("input_dependent"), 1);
  for (const auto& figures : {signing, verifying}) {
    EXPECT_EQ(figures.at("fits_atxmega256a3"), 1);
    EXPECT_EQ(figures.at("fits_atxmega128a1"), 0);
  }
}

TEST(RainbowStudy, PhasesAndInstructionsEachAddUpToTheCycles) {
  const auto figures = figures_at(point_of("sign", "tuned", kSmallSet));
  const auto sum_of = [&](const auto& metrics) {
    double sum = 0;
    for (const char* metric : metrics) {
      sum += figures.at(metric);
    }
    return sum;
  };
  EXPECT_EQ(sum_of(kPhaseMetrics), figures.at("cycles"));
  EXPECT_EQ(sum_of(kWorkMetrics), figures.at("cycles"));
  for (const char* phase : {"hash_cycles", "affine_cycles", "layer_cycles", "gauss_cycles"}) {
    EXPECT_GT(figures.at(phase), figures.at("cycles") / 20) << phase;
  }
  EXPECT_EQ(figures.at("public_map_cycles"), 0);
  EXPECT_EQ(figures.at("cycles_without_hashing") + figures.at("hash_cycles"), figures.at("cycles"));
  EXPECT_DOUBLE_EQ(figures.at("time") * 32e6, figures.at("cycles"));
  // Its flash would fit the first two of these, but its SRAM would not.
  EXPECT_EQ(figures.at("fits_atmega328p"), 0);
  EXPECT_EQ(figures.at("fits_atmega128"), 0);
  EXPECT_EQ(figures.at("fits_atxmega128a1"), 1);
}

TEST(RainbowStudy, TheHostIsTimed) {
  for (const char* operation : {"sign", "verify"}) {
    const auto figures =
        figures_at(point_of(operation, "tuned", {{"target", "cpu"}, {"parameters", "small"}}));
    EXPECT_GT(figures.at("time"), 0);
    EXPECT_DOUBLE_EQ(figures.at("time") * figures.at("throughput"), 1);
  }
}

TEST(RainbowStudy, AnImageThatDoesNotFitIsSkippedWithItsExcess) {
  Point point = point_of("verify", "full-table", kSmallSet);
  const auto flash = static_cast<int64_t>(figures_at(point).at("flash"));
  point["flash_kb"] = 64;
  EXPECT_ERROR(plugin::Skip, figures_at(point), std::to_string(flash - 65536) + " over the limit of 65536");
  point["flash_kb"] = (flash + 1023) / 1024;
  EXPECT_EQ(figures_at(point).at("flash"), flash);

  EXPECT_ERROR(plugin::Skip, ChipMachine({}, {Bytes(kChipFlash)}), "over the limit of 270336");
}

TEST(RainbowStudy, TheKeptImageIsTheProgramAndTheKey) {
  const test::TemporaryDirectory directory;
  const Point point = point_of("verify", "full-table", kSmallSet);
  const auto figures = figures_at(point, {.seed = 3, .keep_directory = directory.path()});
  const auto binary_of = [&](const char* tool, const char* format, const char* file) {
    test::run_tool({tool, "-I", format, "-O", "binary", directory / file, directory / "binary"});
    return test::read_file(directory / "binary");
  };
  // The avr-objcopy of Debian 13 reads no Intel hex at all.
  const std::string flash =
      binary_of(find_program("objcopy") ? "objcopy" : "avr-objcopy", "ihex", "flash.hex");
  EXPECT_EQ(flash.size(), figures.at("flash"));
  EXPECT_TRUE(flash.starts_with(binary_of("avr-objcopy", "elf32-avr", "program.elf")));
  std::string pieces;
  for (const Bytes& piece : Workload(variant_at(point), 3, 1).pieces()) {
    pieces.append(piece.begin(), piece.end());
  }
  EXPECT_TRUE(flash.ends_with(pieces));
}

TEST(RainbowStudy, EvalVerifiesWhatItSignsAsTheKeyChanges) {
  RainbowStudy study;
  const Point signing = point_of("sign", "tuned", kSmallSet);
  const Point verifying = point_of("verify", "log-table", kSmallSet);
  Json first = study.eval(signing, {{"key_seed", std::string(64, '1')}, {"message", ""}});
  Json second = study.eval(signing, {{"key_seed", std::string(64, '2')}, {"message", ""}});
  first["message"] = second["message"] = "";
  EXPECT_EQ(study.eval(verifying, first), Json({{"valid", true}}));
  EXPECT_EQ(study.eval(verifying, second), Json({{"valid", true}}));
  second["public_key"] = first["public_key"];
  EXPECT_EQ(study.eval(verifying, second), Json({{"valid", false}}));

  const Json checked = study.trace(verifying, first);
  const Json made = study.trace(signing, {{"key_seed", std::string(64, '1')}, {"message", ""}});
  EXPECT_EQ(made.at("attempts").back().at("systems").size(), 2);
  EXPECT_EQ(made.at("attempts").back().at("target"), checked.at("public_map"));
}

TEST(RainbowStudy, BadInputIsRefusedWithTheExpectedLength) {
  RainbowStudy study;
  const auto verifying = [&](size_t key_bytes, uint8_t filling, size_t signature_bytes) {
    return study.eval(point_of("verify", "tuned"), {{"public_key", hex_of_bytes(Bytes(key_bytes, filling))},
                                                    {"message", "00"},
                                                    {"signature", hex_of_bytes(Bytes(signature_bytes))}});
  };
  EXPECT_ERROR(std::invalid_argument, verifying(192'240, 16, 104),
               "public_key must be 192241 bytes, not 192240");
  EXPECT_ERROR(std::invalid_argument, verifying(0, 16, 104), "public_key must be 192241 bytes, not 0");
  EXPECT_ERROR(std::invalid_argument, verifying(192'241, 17, 104), "the length of the salt, 16");
  EXPECT_ERROR(std::invalid_argument, verifying(192'241, 16, 105), "signature must be 104 bytes, not 105");
  EXPECT_EQ(verifying(192'241, 16, 104), Json({{"valid", false}}));

  const Point signing = point_of("sign", "tuned", kSmallSet);
  EXPECT_ERROR(std::invalid_argument, study.eval(signing, {{"key_seed", "00"}, {"message", ""}}),
               "key_seed must be 32 bytes, not 1");
  EXPECT_ERROR(std::invalid_argument, study.eval(signing, {{"key_seed", std::string(64, '0')}}), "message");
  EXPECT_ERROR(std::invalid_argument,
               study.eval(signing, {{"key_seed", std::string(64, '0')}, {"message", "abc"}}), "message");
}

// Signatures from the Rainbow team's reference program, and the same with one bit changed.
void expect_outside_verdicts(const char* target, const char* strategy,
                             const std::vector<const char*>& layouts) {
  const char* root = std::getenv("MULBENCH_VECTORS");
  if (root == nullptr) {
    GTEST_SKIP() << "MULBENCH_VECTORS names no folder of vectors";
  }
  const std::filesystem::path folder = std::filesystem::path(root) / "rainbow";
  const std::string key = test::read_file(folder / "public-key.bin");
  const std::string key_in_hex = hex_of_bytes(Bytes(key.begin(), key.end()));
  RainbowStudy study;
  for (const char* layout : layouts) {
    const Point point = point_of("verify", strategy, {{"target", target}, {"layout", layout}});
    std::map<bool, int> verdicts;
    std::ifstream lines(folder / "signatures.jsonl");
    for (std::string line; std::getline(lines, line);) {
      Json input = Json::parse(line);
      input["public_key"] = key_in_hex;
      const bool valid = study.eval(point, input).at("valid");
      EXPECT_EQ(valid, input.at("valid")) << strategy << " " << layout << " " << line;
      ++verdicts[valid];
    }
    EXPECT_EQ(verdicts, (std::map<bool, int>{{false, 8}, {true, 8}}));
  }
}

class RainbowVectors : public testing::TestWithParam<const char*> {};

TEST_P(RainbowVectors, OnTheHost) {
  expect_outside_verdicts("cpu", GetParam(), {kLayoutNames.begin(), kLayoutNames.end()});
}

TEST_P(RainbowVectors, OnTheChip) {
  expect_outside_verdicts(kChip, GetParam(), {"by-monomial"});
}

// Three billion cycles.
TEST_P(RainbowVectors, DISABLED_OnTheChipInTheOtherLayouts) {
  expect_outside_verdicts(kChip, GetParam(), {"triangular", "packed"});
}

INSTANTIATE_TEST_SUITE_P(EveryStrategy, RainbowVectors, testing::ValuesIn(kStrategyNames));

}  // namespace
}  // namespace mulbench::rainbow
