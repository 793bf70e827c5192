// The installed tree, moved elsewhere, with the example study built against it.
#include <gmock/gmock.h>

#include "tests/support/run_tool.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Install, AStudyBuildsAgainstTheMovedTreeAndIsFound) {
  const TemporaryDirectory home;
  run_tool({MULBENCH_CMAKE, "--install", MULBENCH_BUILD, "--prefix", home / "first"});
  const fs::path prefix = home / "옮긴 tree";
  fs::rename(home / "first", prefix);
  for (const char* file :
       {"applications/mulbench.desktop", "icons/hicolor/scalable/apps/mulbench.svg", "man/man1/mulbench.1.gz",
        "bash-completion/completions/mulbench", "mulbench/docs/commands.md"}) {
    EXPECT_TRUE(fs::exists(prefix / "share" / file)) << file;
  }
  for (const fs::path& file : fs::directory_iterator(prefix / "lib/cmake/mulbench")) {
    EXPECT_THAT(read_file(file), AllOf(Not(HasSubstr("\"" MULBENCH_SOURCE "/")),
                                       Not(HasSubstr(";" MULBENCH_SOURCE "/")), Not(HasSubstr("-Werror"))))
        << file;
  }

  const auto build = [&](const fs::path& source, const fs::path& folder) {
    run_tool({MULBENCH_CMAKE, "-S", source, "-B", folder, "-DCMAKE_PREFIX_PATH=" + prefix.string(),
              std::string("-DCMAKE_CXX_COMPILER=") + MULBENCH_COMPILER,
              std::string("-DCMAKE_CXX_FLAGS=") + MULBENCH_FLAGS + " -DMARK", "-GNinja"});
    run_tool({MULBENCH_CMAKE, "--build", folder});
  };
  build(prefix / "share/mulbench/examples/gcd", home / "build");
  build(MULBENCH_SOURCE "/tests/engine/released/gcd", home / "released");

  const auto mulbench = [&](const std::string& plugin_path, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"env", "XDG_DATA_HOME=", "HOME=" + home.path().string(),
                                         "MULBENCH_PLUGIN_PATH=" + plugin_path, prefix / "bin/mulbench"});
    return run_tool(arguments);
  };
  EXPECT_THAT(mulbench("", {"list"}),
              AllOf(HasSubstr("multiprecision"), Not(HasSubstr("gcd  ")), Not(HasSubstr("cannot be used"))));
  EXPECT_THAT(mulbench("", {"run", "multiprecision", "strategy=tuned", "bits=64"}), HasSubstr(": 1 ok."));
  EXPECT_THAT(mulbench(home / "released", {"run", "gcd"}), HasSubstr(": 6 ok."));
  EXPECT_THAT(mulbench(home / "build", {"run", "gcd", "target=cpu", "bits=64"}),
              AllOf(HasSubstr(": 2 ok"), HasSubstr("measured")));
  EXPECT_THAT(mulbench(home / "build", {"run", "gcd"}), HasSubstr(": 6 ok."));
  // Its points record its own flags, and with none given it is optimised.
  EXPECT_THAT(mulbench("", {"show", "last"}), AllOf(HasSubstr("-DMARK"), HasSubstr("-O")));
  EXPECT_THAT(read_file(home / "build/build.ninja"), HasSubstr(" -O"));

  const fs::path user_folder = home / ".local/share/mulbench/plugins";
  fs::create_directories(user_folder);
  fs::copy(home / "build/gcd.so", user_folder);
  EXPECT_THAT(mulbench("", {"run", "gcd", "bits=8"}), HasSubstr(": 2 ok."));
}

}  // namespace
}  // namespace mulbench::test
