// `mulbench lesson`, with no display.
#include <fstream>

#include <gmock/gmock.h>

#include "tests/app/program.h"

namespace mulbench::test {
namespace {

using testing::HasSubstr;
using LessonCommand = Program;

int pages_in(const std::string& pdf) {
  int pages = 0;
  for (size_t at = 0; (at = pdf.find("/Type /Page\n", at)) != std::string::npos; ++at) {
    ++pages;
  }
  return pages;
}

TEST_F(LessonCommand, WritesEveryChapterAsSlides) {
  const Outcome all = mulbench("lesson multiprecision -o all.pdf");
  ASSERT_EQ(all.status, 0) << all.err;
  const int pages = pages_in(read_file(home_ / "all.pdf"));
  EXPECT_GT(pages, 20);
  EXPECT_EQ(all.err, "Wrote " + std::to_string(pages) + " slides to all.pdf\n");

  const Outcome point =
      mulbench("lesson multiprecision operation=multiply strategy=comba bits=512 --dark -o one.pdf");
  EXPECT_THAT(point.err, HasSubstr("bits=64 in place of 512"));
  EXPECT_EQ(pages_in(read_file(home_ / "one.pdf")), 7);
  EXPECT_EQ(mulbench("lesson multiprecision --chapter 2 --show comba,tuned --operand a=ff -o two.pdf").status,
            0);
}

TEST_F(LessonCommand, SavesAChoiceThatOpensAgainAndTakesTheNamesOnTheScreen) {
  ASSERT_EQ(mulbench("lesson modexp --base decimal --show classical --operand A=4 --operand Exponent=13 "
                     "--operand N=497 -o one.toml")
                .status,
            0);
  const std::string saved = read_file(home_ / "one.toml");
  EXPECT_THAT(saved, testing::AllOf(HasSubstr("chapter = 'bits'"), HasSubstr("modulus = '497'")));
  ASSERT_EQ(mulbench("lesson one.toml -o two.toml").status, 0);
  EXPECT_EQ(read_file(home_ / "two.toml"), saved);
  ASSERT_EQ(mulbench("lesson one.toml --base hex -o hex.toml").status, 0);
  EXPECT_THAT(read_file(home_ / "hex.toml"), HasSubstr("modulus = '1f1'"));
  EXPECT_EQ(mulbench("lesson one.toml -o one.toml").status, 2);
}

TEST_F(LessonCommand, WritesASheetForEachStudentAndTheKeyApart) {
  ASSERT_EQ(mulbench("lesson modmul --handout 3 -o sheets.pdf").status, 0);
  EXPECT_EQ(pages_in(read_file(home_ / "sheets.pdf")), 3);
  EXPECT_EQ(pages_in(read_file(home_ / "sheets-key.pdf")), 3);

  std::ofstream(home_.path() / "mine-key.pdf") << "my own";
  EXPECT_THAT(mulbench("lesson modmul --handout 1 -o mine.pdf").err, HasSubstr("would replace mine-key.pdf"));
  EXPECT_EQ(read_file(home_ / "mine-key.pdf"), "my own");
}

TEST_F(LessonCommand, ShowsAUsersKernelAsASideOnlyIfItIsRight) {
  const std::string lesson = "lesson multiprecision bits=32 -o mine.pdf --kernel ";
  const std::string source =
      "#include <stdint.h>\nvoid square(uint64_t* r, const uint32_t* a) { *r = (uint64_t)*a * *a";
  std::ofstream(home_.path() / "right.c") << source << "; }";
  std::ofstream(home_.path() / "wrong.c") << source << " + 1; }";
  const Launch with_tools{.environment = {std::string("PATH=") + std::getenv("PATH")}};
  const Outcome right = mulbench(lesson + "right.c", with_tools);
  EXPECT_EQ(right.status, 0) << right.err;
  EXPECT_THAT(mulbench(lesson + "wrong.c", with_tools).err, HasSubstr("OpenSSL"));
  EXPECT_THAT(mulbench(lesson + "right.c --chapter leak").err, HasSubstr("cannot show a kernel of your own"));
}

TEST_F(LessonCommand, RefusesWithTheCauseAndWritesNothing) {
  const auto expect_refusal = [&](const std::string& arguments, int status, const std::string& cause) {
    const Outcome outcome =
        mulbench("lesson " + arguments, {.environment = {"MULBENCH_PLUGIN_PATH=" MULBENCH_TEST_PLUGINS}});
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  };
  expect_refusal("multiprecision", 2, "-o FILE.pdf");
  expect_refusal("multiprecision -o a.png", 2, "must end in .pdf");
  expect_refusal("multiprecision --chapter squar -o a.pdf", 2, "Did you mean 'square'?");
  expect_refusal("multiprecision --show combo -o a.pdf", 2, "Did you mean 'comba'?");
  expect_refusal("multiprecision --operand c=1 -o a.pdf", 2, "unknown operand 'c'");
  expect_refusal("multiprecision --operand a=xyz -o a.pdf", 1, "a is not an unsigned integer in hex");
  expect_refusal("faulty -o a.pdf", 1, "there is no lesson for faulty");
  EXPECT_FALSE(std::filesystem::exists(home_.path() / "a.pdf"));
}

}  // namespace
}  // namespace mulbench::test
