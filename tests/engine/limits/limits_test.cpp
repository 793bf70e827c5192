// The refusals of docs/limits.md that no reader's own tests have, and what the fuzz targets found.
#include <memory>

#include "engine/chart/chart_arguments.h"
#include "engine/client/catalog.h"
#include "engine/client/sweep_file.h"
#include "engine/import/importer.h"
#include "engine/json.h"
#include "engine/run/description_check.h"
#include "engine/run/run_export.h"
#include "engine/runner/runner.h"
#include "engine/sample.h"
#include "engine/support/line_reader.h"
#include "tests/engine/toy_study.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  while (count-- > 0) {
    all += text;
  }
  return all;
}

class Parrot : public WorkerProcess {
 public:
  explicit Parrot(std::string reply) : reply_(std::move(reply)) {}
  void write_line(const std::string& /*line*/) override {}
  std::optional<std::string> read_line(std::chrono::milliseconds /*patience*/) override { return reply_; }

 private:
  std::string reply_;
};

class Limits : public testing::Test {
 protected:
  std::vector<std::string> lines_of(const std::string& text) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        std::fopen(folder_.write("lines", text).string().c_str(), "rb"), std::fclose);
    std::vector<std::string> lines;
    for (std::string line; read_line(file.get(), line, "a line", 1U << 20U);) {
      lines.push_back(line);
    }
    return lines;
  }

  Sweep read_sweep(const std::string& text) {
    return read_sweep_file(folder_.write("sweep.toml", "study = 'toy'\n" + text), catalog_);
  }

  Imported import(const std::string& text) {
    return import_files(std::vector<ImportFile>{{folder_.write("input", text)}}, store_,
                        {[this]() -> const Catalog& { return catalog_; }});
  }

  PointResult stored_after(const std::string& reply) {
    mulbench::Run run = plan_run(toy_study(), toy_sweep({"strategy=fast", "bits=64"}));
    store_.add_run(run);
    run_pending_points(run, store_, [&] { return std::make_unique<Parrot>(reply); }, {});
    return store_.load_run(run.header.id).points.at(0);
  }

  TemporaryDirectory folder_;
  Store store_{folder_ / "runs.db"};
  Catalog catalog_{{toy_study()}};
};

TEST_F(Limits, ALineComesWholeAtAnyLengthUpToTheLimit) {
  EXPECT_THAT(lines_of("a\0b\0\n\n\0 "s), ElementsAre("a\0b\0"s, "", "\0 "s));
  for (const size_t length : {1022, 1023, 1024, 2046, 1 << 20}) {
    const std::string line(length, 'x');
    EXPECT_TRUE(lines_of(line + '\n' + line) == std::vector(2, line)) << length;
  }
  EXPECT_ERROR(InputError, lines_of(std::string((1 << 20) + 1, '\0')),
               "a line is longer than the limit of 1 MiB");
}

TEST_F(Limits, JsonNestsSixteenDeep) {
  const auto nested = [](size_t depth) { return repeated("[", depth) + "1" + repeated("]", depth); };
  EXPECT_EQ(to_line(parse_untrusted(nested(16))), nested(16));
  EXPECT_ERROR(InputError, parse_untrusted(nested(17)), "nests deeper than 16 levels");
  EXPECT_THAT(stored_after(R"({"results":)" + nested(100'000) + "}").detail,
              HasSubstr("nests deeper than 16"));
}

TEST_F(Limits, AnIntegerInJsonIsWholeAndInRange) {
  const auto inputs = [](const std::string& number) {
    return decode<Opening>(parse_untrusted(R"({"input_count":)" + number + "}")).input_count;
  };
  EXPECT_EQ(inputs("2147483647"), INT32_MAX);
  EXPECT_EQ(inputs("2e1"), 20);
  for (const char* number : {"2147483648", "-2147483649", "18446744073709551615", "1e308", "-1e308", "1.5"}) {
    EXPECT_ERROR(Json::type_error, inputs(number), "is not a whole number in range");
  }
  EXPECT_ERROR(Json::type_error,
               decode<StudyDescription>(parse_untrusted(R"({"axes":[{"hex_bits":[1e308]}]})")),
               "is not a whole number in range");
}

TEST_F(Limits, JsonHasTwentyMillionValues) {
  EXPECT_ERROR(InputError, parse_untrusted("[" + repeated("0,", 20'000'000) + "0]"),
               "limit of 20 million values");
}

// In time that grows with the square of its length, this would pass the limit of a test.
TEST_F(Limits, ALongListOfObjectsIsRefusedLikeAShortOne) {
  EXPECT_ERROR(InputError, import("[" + repeated("{},", 1'000'000) + "{}]"), "neither a run exported");
}

TEST_F(Limits, RepeatsCountTowardAnAxissValues) {
  EXPECT_ERROR(InputError, read_sweep("[axes]\nbits = [" + repeated("'32..1024',", 40'000) + "]"),
               "bits names more than the limit of 1000000 values");
}

TEST_F(Limits, ADottedKeyCannotOverflowTheStack) {
  EXPECT_ERROR(InputError, read_sweep(repeated("a.", 1'000'000) + "a = 1"), "limit of 4000 dots");
  EXPECT_ERROR(InputError, read_sweep(repeated("a.", 4000) + "a = 1"), "line 2");
  EXPECT_ERROR(InputError, read_sweep("a = " + repeated("[", 100'000)), "depth");
  EXPECT_EQ(read_sweep("[axes]\nbits = [" + repeated("'32..64',", 5000) + "]").axes.at("bits").size(), 2);
}

TEST_F(Limits, ASweepFileListsAThousandKernels) {
  EXPECT_ERROR(InputError, read_sweep("kernels = [" + repeated("'a.S',", 1001) + "]"),
               "limit of 1000 kernels");
}

TEST_F(Limits, AxesThatOthersDependOnAreNotExpandedPastTheLimit) {
  StudyDescription study = toy_study();
  study.axes.push_back({.name = "depth", .range = IntegerRange{1, 1'000'000}, .defaults = {1}});
  study.axes.push_back({.name = "last", .defaults = {1}, .applies_when = {{"width", {1}}, {"depth", {1}}}});
  Sweep sweep{"toy"};
  apply_arguments(study, std::vector{"strategy=blocked"s, "width=1..20000"s, "depth=1..20000"s}, sweep);
  EXPECT_ERROR(InputError, count_points(study, sweep), "more than the limit of 100000 points");
}

TEST_F(Limits, AChartsFilterTakesALongList) {
  const mulbench::Run run = finished_run();
  const std::array runs{&run};
  const auto filter = [&](size_t count) {
    return parse_condition(RunIndex(runs), std::vector{"bits=" + repeated("64,", count) + "128"});
  };
  EXPECT_EQ(filter(60'000).at("bits").size(), 60'001);
  EXPECT_ERROR(InputError, filter(100'000), "more than the limit of 100000 values");
}

TEST_F(Limits, ADescriptionsListsAreBounded) {
  StudyDescription study = toy_study();
  study.axes.resize(101);
  study.axes[0].choices.resize(20'001);
  study.metrics.resize(1001);
  study.literature.figures.resize(20'001);
  EXPECT_THAT(inconsistencies(study), ElementsAre(HasSubstr("limit of 100 axes"), HasSubstr("1000 metrics"),
                                                  HasSubstr("20000 figures"), HasSubstr("20000 choices")));
}

TEST_F(Limits, ARunHoldsOnlyFiguresThatItsDescriptionExplains) {
  const std::string figures =
      R"("measurements":[{"metric":"newer","value":1},{"metric":"time","value":2}]}]})";
  EXPECT_THAT(stored_after(R"({"results":[{"status":"ok",)" + figures).measurements,
              ElementsAre(Measurement{"time", 2}));
  EXPECT_THAT(stored_after(R"({"results":[{"status":"wrong",)" + figures).measurements, ElementsAre());
}

}  // namespace
}  // namespace mulbench::test
