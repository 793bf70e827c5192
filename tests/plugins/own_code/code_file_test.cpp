// A user's files in sweeps and sweep files.
#include "engine/client/sweep_file.h"
#include "engine/errors.h"
#include "engine/sweep/own_strategies.h"
#include "tests/plugins/own_code/kernels.h"

namespace mulbench::multiprecision {
namespace {

namespace fs = std::filesystem;

using CodeFile = OwnKernel;

TEST_F(CodeFile, EachStrategyGetsAUsableNameOfItsOwn) {
  fs::create_directory(folder_ / "old");
  Sweep sweep{description_.id};
  const auto name_of = [&](const std::string& file, const std::string& symbol = {}) {
    return add_code(description_, sweep, read_user_code(description_, folder_.write(file, "ret"), symbol));
  };
  EXPECT_EQ(name_of("sqr.S"), "sqr");
  EXPECT_EQ(name_of("sqr.S"), "sqr");
  EXPECT_EQ(name_of("sqr.c"), "sqr.c");
  EXPECT_EQ(name_of("old/sqr.S"), "sqr-2");
  EXPECT_EQ(name_of("sqr.S", "fast"), "sqr-fast");
  EXPECT_EQ(name_of("tuned.S"), "my-tuned");
  EXPECT_EQ(name_of("=a, <b>.S"), "a-b");
  EXPECT_EQ(sweep.code.size(), 6);
}

TEST_F(CodeFile, IncludesTravelWithTheCode) {
  fs::create_directories(folder_ / "src");
  fs::create_directories(folder_ / "common");
  folder_.write("common/all.h", "#pragma once\n#include \"all.h\"\n # include \"body.h\"\n");
  folder_.write("common/body.h", example_);
  const UserCode own =
      code("src/mine.S", "\xef\xbb\xbf#include \"avr/io.h\"\r\n#include \"../common/all.h\"\r\n");
  fs::remove_all(folder_ / "common");
  EXPECT_EQ(own.includes.size(), 2);
  EXPECT_EQ(measure(point(32), own)["mul"], 10);
}

TEST_F(CodeFile, NamesFromAnImportedRunStayInsideTheFolder) {
  EXPECT_THROW(unpack_code({"x", "../x.S", "", "00"}, folder_ / "in"), InputError);
  EXPECT_THROW(unpack_code({"x", "x.S", "", "00", {{(folder_ / "out.h").string(), "00"}}}, folder_ / "in"),
               InputError);
  unpack_code({"x", "x.S", "", "00", {{"a/../../out.h", "00"}}}, folder_ / "in");
  EXPECT_TRUE(fs::exists(folder_ / "in/out.h"));
  EXPECT_FALSE(fs::exists(folder_ / "out.h"));
}

TEST_F(CodeFile, ASavedSweepKeepsItsKernels) {
  const Catalog catalog{{description_}, {}};
  fs::create_directory(folder_ / "sweeps");
  Sweep sweep{description_.id, {{"bits", {32, 64, 96, 128}}, {"strategy", {"my-tuned", "tuned"}}}, 7};
  add_code(description_, sweep, read_user_code(description_, folder_.write("tuned.S", "ret"), "f"));
  add_code(description_, sweep, code("it's \"é\".c", "int x;"));
  write_sweep_file(folder_ / "sweeps/saved.toml", sweep);
  EXPECT_THAT(test::read_file(folder_ / "sweeps/saved.toml"), testing::HasSubstr("file = \"../tuned.S\""));
  Sweep read = read_sweep_file(folder_ / "sweeps/saved.toml", catalog);
  EXPECT_EQ(std::tie(read.axes, read.seed, read.code), std::tie(sweep.axes, sweep.seed, sweep.code));

  fs::remove(folder_ / "tuned.S");
  write_sweep_file(folder_ / "sweeps/saved.toml", sweep);
  EXPECT_EQ(read_sweep_file(folder_ / "sweeps/saved.toml", catalog).code.at(0).content,
            sweep.code[0].content);
}

TEST_F(CodeFile, ASweepFileCarriesNoCommand) {
  folder_.write("mine.S", "ret");
  for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
           {"kernels = [{ file = 'mine.S', compiler = 'sh' }]", "line 2: unknown key 'compiler'"},
           {"kernels = 'mine.S'", "line 2: kernels must be a list"},
           {"kernels = [\n'mine.S',\n'gone.S']", "line 4: cannot read"},
           {"kernels = [{ symbol = 'f' }]", "a kernel is \"FILE\""},
           {"[axes]\nkernels = ['mine.S']", "put it above"}}) {
    const fs::path file = folder_.write("sweep.toml", "study = 'multiprecision'\n" + line);
    EXPECT_ERROR(InputError, read_sweep_file(file, {{description_}, {}}), message);
  }
}

}  // namespace
}  // namespace mulbench::multiprecision
