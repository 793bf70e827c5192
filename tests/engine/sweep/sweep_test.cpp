// From what a user types or saves to the points of a sweep.
#include <rapidcheck.h>

#include "engine/client/sweep_file.h"
#include "engine/errors.h"
#include "tests/engine/toy_study.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::test {
namespace {

using Values = std::vector<Value>;

Values parse(const std::string& axis, const std::string& text) {
  const StudyDescription study = toy_study();
  return parse_values(study.axis(axis), text);
}

TEST(AxisValues, ReadsListsStepsAndFactors) {
  EXPECT_EQ(parse("strategy", "fast, plain,fast"), (Values{"fast", "plain"}));
  EXPECT_EQ(parse("bits", "64..200:64"), (Values{64, 128, 192}));
  EXPECT_EQ(parse("bits", "32..96"), (Values{32, 64, 96}));
  EXPECT_EQ(parse("width", "1..27:x3,5,9"), (Values{1, 3, 9, 27, 5}));
  EXPECT_EQ(parse("width", "010"), (Values{10}));
}

TEST(AxisValues, RefusesMalformedExpressions) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{{"", "a value is missing"},
                                                                      {"1,,2", "a value is missing"},
                                                                      {"1.5", "not a whole number"},
                                                                      {"1..", "not a whole number"},
                                                                      {"8..1", "runs backwards"},
                                                                      {"1..8:0", "a step of 1 or more"},
                                                                      {"1..8:x1", "a factor of 2 or more"},
                                                                      {"0..8:x2", "a start of 1 or more"}}) {
    const std::string typed = text;
    EXPECT_ERROR(UsageError, parse("width", typed), cause) << typed;
  }
}

TEST(AxisValues, DoesNotOverflow) {
  EXPECT_ERROR(UsageError, parse("width", "9223372036854775808"), "too large");
  EXPECT_EQ(parse("width", "2..9223372036854775807:9223372036854775807"), (Values{2}));
  EXPECT_EQ(parse("width", "2..9223372036854775807:x9223372036854775807"), (Values{2}));
  EXPECT_ERROR(InputError, parse("width", "-9223372036854775808..9223372036854775807"), "too many values");

  const Axis wide{.name = "wide", .range = IntegerRange{INT64_MIN, INT64_MAX, int64_t{1} << 62}};
  EXPECT_ERROR(UsageError, parse_values(wide, "-50"), "Did you mean 0?");
  EXPECT_ERROR(UsageError, parse_values(wide, "9223372036854775807"), "Did you mean 4611686018427387904?");
  EXPECT_EQ(format_values(Values{INT64_MIN, INT64_MAX}), "-9223372036854775808,9223372036854775807");
}

TEST(AxisValues, NamesTheNearestAndTheValidValues) {
  EXPECT_ERROR(UsageError, parse("strategy", "Fsat"), "Did you mean 'fast'? Valid: plain, blocked, fast");
  EXPECT_ERROR(UsageError, parse("strategy", "bl"), "Did you mean 'blocked'?");
  EXPECT_ERROR(UsageError, parse("bits", "150"), "Did you mean 160? Valid: multiples of 32 from 32 to 1024");
  EXPECT_ERROR(UsageError, parse("bits", "9223372036854775807"), "Did you mean 1024?");
  EXPECT_ERROR(UsageError, toy_sweep({"bit=64"}), "unknown axis 'bit'. Did you mean 'bits'?");
}

TEST(AxisValues, FormattedValuesReadBack) {
  EXPECT_EQ(format_values(Values{7, 2, 4, 6, 8, 9}), "7,2..8:2,9");
  EXPECT_TRUE(rc::check([] {
    // Built of progressions, which independent values would seldom form.
    Values values;
    for (int pieces = *rc::gen::inRange(1, 6); pieces > 0; --pieces) {
      int64_t value = *rc::gen::inRange(100, 200);
      const int step = *rc::gen::inRange(-3, 9);
      for (int length = *rc::gen::inRange(1, 9); length > 0; --length, value += step) {
        if (std::ranges::count(values, Value(value)) == 0) {
          values.emplace_back(value);
        }
      }
    }
    return parse("width", format_values(values)) == values;
  }));
}

TEST(Sweeps, RefusesMalformedArguments) {
  EXPECT_ERROR(UsageError, toy_sweep({"bits"}), "AXIS=VALUE");
  EXPECT_ERROR(UsageError, toy_sweep({"bits=32", "bits=64"}), "given twice");
}

TEST(Sweeps, UnnamedAxesTakeTheirDefaultsAndTheLastVariesFastest) {
  EXPECT_EQ(expand(toy_study(), toy_sweep()), (std::vector{toy_point("plain", 64), toy_point("plain", 128),
                                                           toy_point("fast", 64), toy_point("fast", 128)}));
  EXPECT_EQ(summarise(toy_study(), toy_sweep()), "default sweep");
}

TEST(Sweeps, ADependentAxisMultipliesOnlyThePointsThatItAppliesTo) {
  const Sweep sweep = toy_sweep({"strategy=plain,blocked", "bits=64", "width=1,2"});
  EXPECT_EQ(count_points(toy_study(), sweep), 3);
  EXPECT_EQ(expand(toy_study(), sweep),
            (std::vector{toy_point("plain", 64), overridden(toy_point("blocked", 64), {{"width", 1}}),
                         overridden(toy_point("blocked", 64), {{"width", 2}})}));
  EXPECT_EQ(count_points(toy_study(), toy_sweep({"width=1..1000"})), 4);
}

TEST(Sweeps, WithDefaultsAddsAndDropsDependentAxes) {
  EXPECT_EQ(with_defaults(toy_study(), {{"strategy", "blocked"}, {"bits", 64}}),
            overridden(toy_point("blocked", 64), {{"width", 4}}));
  EXPECT_EQ(with_defaults(toy_study(), {{"strategy", "fast"}, {"bits", 64}, {"width", 2}}),
            toy_point("fast", 64));
}

TEST(Sweeps, TheLimitIsExactlyOneHundredThousandPoints) {
  EXPECT_EQ(count_points(toy_study(), toy_sweep({"strategy=blocked", "bits=64", "width=1..100000"})),
            100'000);
  EXPECT_ERROR(InputError,
               count_points(toy_study(), toy_sweep({"strategy=blocked,fast", "bits=64", "width=1..100000"})),
               "100001 points");
}

TEST(Sweeps, RefusesASweepThatNoMemoryCouldHold) {
  StudyDescription study = toy_study();
  for (const char* name : {"a", "b", "c", "d", "e", "f", "g"}) {
    study.axes.push_back(
        {.name = name, .range = IntegerRange{1, 1024}, .defaults = parse("width", "1..1024")});
  }
  EXPECT_ERROR(InputError, expand(study, toy_sweep()), "at most 100000");  // 2^72 wraps to 0 in 64 bits
}

Sweep read_sweep(const std::string& contents) {
  TemporaryDirectory folder;
  return read_sweep_file(folder.write("sweep.toml", contents), {{toy_study()}});
}

TEST(SweepFiles, ReadsEveryEncodingAndLineEnding) {
  const std::string text =
      "study = 'toy'\r\nseed = 7\r\n[axes]\r\nstrategy = 'fast'\r\nbits = [32, '128..256:x2']\r\n";
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char16_t unit : u"# é€😀\n" + std::u16string(text.begin(), text.end())) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
    big += {static_cast<char>(unit >> 8U), static_cast<char>(unit)};
  }
  for (const std::string& contents : {text, "\xef\xbb\xbf" + text, little, big}) {
    const Sweep sweep = read_sweep(contents);
    EXPECT_EQ(sweep.seed, 7);
    EXPECT_EQ(sweep.axes, (Condition{{"strategy", {"fast"}}, {"bits", {32, 128, 256}}}));
  }
}

TEST(SweepFiles, EachBreakageNamesItsLine) {
  const std::string study = "study = 'toy'\n";
  const std::string axes = study + "[axes]\n";
  for (const auto& breakage : std::vector<std::pair<std::string, std::string>>{
           {"", "line 1: the file must start with study"},
           {"\nstudy = 'tyo'", "line 2: unknown study 'tyo'. Did you mean 'toy'?"},
           {study + "seed = -1", "line 2: the seed must be"},
           {study + "seed = 1.5", "line 2: the seed must be"},
           {study + "sead = 1", "line 2: unknown key 'sead'. Did you mean 'seed'?"},
           {study + "bits = 64", "line 2: 'bits' is an axis"},
           {study + "axes = 3", "line 2: axes must be a table"},
           {axes + "seed = 1", "line 3: seed is not an axis"},
           {axes + "bit = 64", "line 3: unknown axis 'bit'"},
           {axes + "strategy = plain", "line 3: "},
           {axes + "bits = 64\nbits = 96", "line 4: "},
           {axes + "bits = []", "line 3: bits: a value is missing"},
           {axes + "bits = [[64]]", "line 3: a value must be"},
           {axes + "bits = 64.5", "line 3: a value must be"},
           {axes + "bits = [\n64,\n65,\n96]", "line 5: bits cannot be 65"},
           {axes + "width = '1..200000'", "line 3: width has too many values"}}) {
    EXPECT_ERROR(InputError, read_sweep(breakage.first), "sweep.toml: " + breakage.second);
  }
}

TEST(SweepFiles, SaysWhyAFileCannotBeRead) {
  const TemporaryDirectory folder;
  EXPECT_ERROR(InputError, read_sweep_file(folder / "missing.toml", {}), "No such file");
  EXPECT_ERROR(InputError, read_sweep_file(folder.path(), {}), "Is a directory");
  EXPECT_ERROR(InputError, read_sweep(std::string(5 << 20, '#')), "larger than the limit");
}

}  // namespace
}  // namespace mulbench::test
