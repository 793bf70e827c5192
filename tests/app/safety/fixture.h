#pragma once

#include <cstdlib>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/app/program.h"
#include "tests/support/run_tool.h"

namespace mulbench::test {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// The real program, with the compiler in reach and a kernel of the user's in a folder of theirs.
class Safety : public Program {
 protected:
  Safety() {
    fs::create_directory(home_ / "private-work");
    fs::copy(MULBENCH_SOURCE "/examples/kernels/square.S", home_ / "private-work/mine.S");
  }

  Outcome with_compiler(const std::string& arguments) {
    return mulbench(arguments, {.environment = {std::string("PATH=") + std::getenv("PATH")}});
  }

  nlohmann::json json_of(const std::string& arguments) {
    return nlohmann::json::parse(mulbench(arguments + " --format json").out);
  }

  std::string replies_to(const fs::path& plan) {
    return run_tool({"sh", "-c", R"(exec "$0" <"$1")", MULBENCH_WORKER, plan});
  }

  const std::string mine_ = "multiprecision --kernel private-work/mine.S strategy=mine bits=32";
};

}  // namespace mulbench::test
