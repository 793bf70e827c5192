#include "engine/plugin/code_build.h"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/core.h>

#include "engine/code_file.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/hex.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kTimeLimit{60};
constexpr uintmax_t kMaxFileBytes = 64U << 20U;
constexpr int kMaxMessageLines = 12;

std::string output_of(const std::vector<std::string>& command) {
  Tool tool(command, fs::temp_directory_path());
  tool.wait(kTimeLimit);
  return tool.output();
}

std::string first_messages(const std::string& output) {
  std::istringstream lines(output);
  std::string messages;
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with(": Assembler messages:") || line.starts_with("collect2:")) {
      continue;
    }
    if (++count <= kMaxMessageLines) {
      messages += "\n" + line.substr(0, 300);
    }
  }
  return count > kMaxMessageLines ? fmt::format("{}\nand {} more lines", messages, count - kMaxMessageLines)
                                  : messages;
}

}  // namespace

CodeBuild::CodeBuild(const UserCode& code)
    : file_name_(code.file_name),
      options_(code.options),
      source_(kSourceFolder / unpack_code(code, scratch_.path() / kSourceFolder)),
      confined_(code.imported) {
  check_options(options_);
  const std::string_view prefix = "MULBENCH_";
  const std::string in_hex = hex_of_bytes(std::vector<uint8_t>(prefix.begin(), prefix.end()));
  const auto has = [](const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
  };
  mentions_macros_ =
      has(code.content, in_hex) ||
      std::ranges::any_of(code.includes, [&](const auto& file) { return has(file.second, in_hex); }) ||
      std::ranges::any_of(options_.defines, [&](const std::string& define) { return has(define, prefix); });
}

std::vector<fs::path> CodeBuild::units() const {
  std::vector<fs::path> units{source_};
  for (const std::string& link : options_.links) {
    units.push_back((source_.parent_path() / link).lexically_normal());
  }
  return units;
}

std::vector<std::string> CodeBuild::compile_arguments(const fs::path& unit, const char* usual_level,
                                                      const std::vector<std::string>& macros) const {
  const std::string suffix = unit.extension().string();
  if (suffix == ".o" || suffix == ".a") {
    return {};
  }
  std::vector<std::string> arguments{"-x", "assembler-with-cpp"};
  if (suffix != ".S" && suffix != ".s") {
    arguments = {"-x", suffix == ".c" ? "c" : "c++",
                 "-O" + (options_.optimisation.empty() ? usual_level : options_.optimisation)};
  }
  for (const std::vector<std::string>* defines : {&macros, &options_.defines}) {
    for (const std::string& define : *defines) {
      arguments.push_back("-D" + define);
    }
  }
  // -Wa would take a comma in a name for the start of another option.
  const auto let_assembler_search = [&](const fs::path& folder) {
    arguments.insert(arguments.end(), {"-Xassembler", "-I" + folder.generic_string()});
  };
  let_assembler_search(unit.parent_path());
  for (const std::string& name : options_.include_folders) {
    const fs::path folder = (source_.parent_path() / name).lexically_normal();
    arguments.push_back("-I" + folder.generic_string());
    let_assembler_search(folder);
  }
  arguments.push_back(unit.generic_string());
  return arguments;
}

fs::path CodeBuild::find_included(const fs::path& unit, const std::string& name) const {
  fs::path file = unit.parent_path() / name;
  for (const std::string& include_folder : options_.include_folders) {
    file = fs::exists(folder() / file) ? file : source_.parent_path() / include_folder / name;
  }
  return file;
}

void CodeBuild::allow_compiler(const std::string& compiler,
                               const std::function<bool(const fs::path&)>& is_own) {
  if (!confined_) {
    return;
  }
  std::istringstream folders(output_of({compiler, "-print-search-dirs"}));
  for (std::string line; std::getline(folders, line);) {
    std::istringstream list(line.substr(std::min(line.find('/'), line.size())));
    for (std::string name; std::getline(list, name, ':');) {
      std::error_code missing;
      const fs::path folder = fs::canonical(name, missing);
      std::ranges::copy_if(std::array{folder, folder.parent_path()}, std::back_inserter(toolchain_), is_own);
    }
  }
  for (const std::string program : {"as", "ld"}) {  // which may be links to elsewhere
    const std::string line = output_of({compiler, "-print-prog-name=" + program});
    const fs::path named = line.substr(0, line.find('\n'));
    allow(named.is_absolute() ? named : find_program(program).value_or(compiler));
  }
}

std::string CodeBuild::run_to_build(const std::vector<std::string>& command) const {
  const auto [status, output] = run(command);
  if (status == 0) {
    return output;
  }
  const std::string messages = first_messages(output);
  if (const size_t at = messages.find(": #error"); at != std::string::npos) {
    const size_t start = messages.rfind('\n', at) + 1;
    throw Declined(messages.substr(start, messages.find('\n', at) - start));
  }
  const bool lacks_header = messages.find("fatal error:") != std::string::npos;
  const bool lacks_code = messages.find("undefined reference") != std::string::npos;
  throw BuildFailure(fmt::format("{} does not build:{}{}{}", file_name_, messages,
                                 lacks_header ? "\nA folder of headers is named with -I." : "",
                                 lacks_code ? "\nFurther files are named with --link." : ""));
}

CodeBuild::Outcome CodeBuild::run(const std::vector<std::string>& command, bool shortens_paths) const {
  if (!can_run_tools()) {
    throw std::runtime_error(kCannotConfine);
  }
  Tool tool(command, folder(), confined_ ? std::optional(toolchain_) : std::nullopt);
  const std::optional<int> status = tool.wait(kTimeLimit);
  if (!status) {
    throw std::runtime_error(fmt::format("{} did not build within {} s", file_name_, kTimeLimit.count()));
  }
  std::string output = tool.output();
  for (const std::string& prefix :
       {folder().generic_string() + "/", source_.parent_path().generic_string() + "/",
        std::string(kSourceFolder) + "/"}) {
    for (size_t at = output.find(prefix); shortens_paths && at != std::string::npos;
         at = output.find(prefix, at)) {
      output.erase(at, prefix.size());
    }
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
