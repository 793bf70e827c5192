// What the engine offers a plugin's author: outside tools, and axes that take numbers in hex.
#include <csignal>
#include <fstream>
#include <thread>

#include "engine/errors.h"
#include "engine/sweep/sweep.h"
#include "engine/tool.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

std::string program(const std::string& name) {
  return find_program(name).value();
}

TEST(Tool, NoShellReadsTheArguments) {
  Tool tool({program("printf"), "%s|", "$HOME", "a b; c", "*"}, ".");
  EXPECT_EQ(tool.wait(60s), 0);
  EXPECT_EQ(tool.output(), "$HOME|a b; c|*|");
}

TEST(Tool, ItGivesBothStreamsAndTheStatus) {
  const ScratchDirectory folder;
  Tool tool({program("sh"), "-c", "echo out; echo err >&2; touch made; exit 3"}, folder.path());
  EXPECT_EQ(tool.wait(60s), 3);
  EXPECT_EQ(tool.output(), "out\nerr\n");
  EXPECT_TRUE(fs::exists(folder.path() / "made"));
  EXPECT_EQ(Tool({program("sh"), "-c", "kill -9 $$"}, ".").wait(60s), 128 + SIGKILL);
}

TEST(Tool, ItEndsWithItsObject) {
  pid_t process = 0;
  {
    Tool tool({program("sh"), "-c", "echo $$; exec sleep 600"}, ".");
    while (tool.output().empty()) {
      ASSERT_FALSE(tool.wait(10ms));
    }
    process = std::stoi(tool.output());
    EXPECT_EQ(kill(process, 0), 0);
  }
  EXPECT_NE(kill(process, 0), 0);
}

TEST(Tool, WhatIsNoProgramIsRefused) {
  test::TemporaryDirectory folder;
  EXPECT_FALSE(find_program("mulbench-has-no-such-tool"));
  EXPECT_ERROR(std::runtime_error, Tool({folder.write("text", "words")}, "."), "is not a program");
}

TEST(Tool, AScratchFolderGoesWithItsFiles) {
  fs::path path;
  {
    const ScratchDirectory folder;
    path = folder.path();
    ASSERT_TRUE(fs::create_directories(path / "a/b"));
  }
  EXPECT_FALSE(fs::exists(path));
}

TEST(Tool, AScratchFolderGoesWhenItsProcessIsKilled) {
  const test::TemporaryDirectory outer;
  const fs::path parent = outer.path() / "a $b; *";
  fs::create_directories(parent / "another's");
  const auto fill_and_die = [&] {
    setenv("TMPDIR", parent.c_str(), 1);
    const ScratchDirectory folder;
    if (std::ofstream(folder.path() / "file") && folder.path().parent_path() == parent) {
      raise(SIGKILL);
    }
  };
  EXPECT_EXIT(fill_and_die(), testing::KilledBySignal(SIGKILL), "");

  const auto entries = [&] { return std::distance(fs::directory_iterator(parent), {}); };
  for (int tries = 0; tries < 6000 && entries() > 1; ++tries) {
    std::this_thread::sleep_for(10ms);
  }
  EXPECT_EQ(entries(), 1);
  EXPECT_TRUE(fs::exists(parent / "another's"));
}

TEST(HexAxis, ANumberHasOneSpellingAndOneOfTheLengths) {
  const Axis axis{.name = "modulus", .choices = {{"p"}, {"beef"}}, .hex_bits = {16, 64}};
  EXPECT_EQ(parse_values(axis, "p, 0X00FFF1, fff1, beef"), (std::vector<Value>{"p", "0xfff1", "beef"}));
  EXPECT_FALSE(axis.accepts("0xFFF1"));
  EXPECT_ERROR(UsageError, parse_values(axis, "7ff1"), "has 15 bits. The lengths that work: 16, 64");
  EXPECT_ERROR(UsageError, parse_values(axis, "q"), "or a number in hex");
  EXPECT_EQ(axis.in_order({"0xfff1", "p"}), (std::vector<Value>{"p", "0xfff1"}));
  EXPECT_EQ(abbreviated("0xfedcba98765432100123"), "0xfedc…100123");
}

}  // namespace
}  // namespace mulbench
