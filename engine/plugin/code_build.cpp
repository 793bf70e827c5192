#include "engine/plugin/code_build.h"

#include <fmt/core.h>

#include "engine/code_file.h"
#include "engine/errors.h"
#include "engine/files.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kTimeLimit{60};
constexpr uintmax_t kMaxFileBytes = 64U << 20U;
// The tools run one folder up, where none of the user's files can pass for their own configuration.
constexpr const char* kSourceFolder = "user-code";

}  // namespace

CodeBuild::CodeBuild(const UserCode& code)
    : file_name_(code.file_name),
      source_(kSourceFolder / unpack_code(code, scratch_.path() / kSourceFolder)),
      confined_(code.imported) {}

CodeBuild::Outcome CodeBuild::run(const std::vector<std::string>& command) const {
  if (!can_run_tools()) {
    throw std::runtime_error(kCannotConfine);
  }
  Tool tool(command, folder(), confined_ ? std::optional(toolchain_) : std::nullopt);
  const std::optional<int> status = tool.wait(kTimeLimit);
  if (!status) {
    throw std::runtime_error(fmt::format("{} did not build within {} s", file_name_, kTimeLimit.count()));
  }
  std::string output = tool.output();
  const std::string prefix = source_.parent_path().string() + "/";
  for (size_t at = output.find(prefix); at != std::string::npos; at = output.find(prefix, at)) {
    output.erase(at, prefix.size());
  }
  return {*status, output};
}

std::string CodeBuild::read(const fs::path& file) const {
  if (confined_ && (file.has_root_path() || *file.lexically_normal().begin() == "..")) {
    throw InputError(
        fmt::format("{} names {}, which did not come with it", file_name_, file.filename().string()));
  }
  return read_bytes(folder() / file, kMaxFileBytes);
}

}  // namespace mulbench
