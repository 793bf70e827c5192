#include "engine/cpu/host_function.h"

#include <sstream>

#include <fmt/format.h>

#include "engine/code_file.h"
#include "engine/files.h"
#include "engine/plugin/study.h"
#include "engine/plugin/symbols.h"
#include "engine/support/sha256.h"

namespace mulbench::cpu {

namespace {

constexpr const char* kLibrary = "kernel.so";

#ifdef __APPLE__
constexpr size_t kSymbolPrefix = 1;  // an underscore
const std::vector<std::string> kLinkOptions{"-shared"};
#else
constexpr size_t kSymbolPrefix = 0;
// Its calls go to its own functions, and not to those of the worker that have the same names.
const std::vector<std::string> kLinkOptions{"-shared", "-Wl,--no-undefined,-Bsymbolic,-z,noexecstack"};
#endif

#ifdef __x86_64__
const std::vector<std::string> kCompileOptions{"-march=native", "-fPIC", "-fno-semantic-interposition"};
#else
const std::vector<std::string> kCompileOptions{"-fPIC"};
#endif

std::string host_tool(const char* name, const UserCode& code) {
  const std::optional<std::filesystem::path> tool = find_program(name);
  if (!tool) {
    throw plugin::Skip(fmt::format("{} needs {}: install g++", code.file_name, name));
  }
  return tool->string();
}

}  // namespace

HostFunction::HostFunction(const UserCode& code, const std::vector<std::string>& macros)
    : code_(code), build_(code) {
  require_guards();
  if (code.imported) {
    throw plugin::Skip(code.file_name +
                       " was imported, and on the CPU it could do anything that you can. Read it, and if you "
                       "accept it give it to --kernel as your own");
  }
  if (code.file_name.ends_with(".elf")) {
    throw plugin::Skip(code.file_name + " is a linked program, and the CPU takes source");
  }
  const std::string compiler = host_tool("c++", code);
  const std::string version = build_.run_to_build({compiler, "--version"});
  std::vector<std::string> objects;
  for (const std::filesystem::path& unit : build_.units()) {
    std::vector<std::string> command = build_.compile_arguments(unit, "2", macros);
    objects.push_back(command.empty() ? unit.generic_string() : fmt::format("unit{}.o", objects.size()));
    if (!command.empty()) {
      command.insert(command.begin(), kCompileOptions.begin(), kCompileOptions.end());
      std::vector<std::string> flags = command;
      std::erase_if(flags, [](const std::string& flag) {
        return flag.find(kSourceFolder) != std::string::npos || flag == "-Xassembler";
      });
      facts_.insert({"flags", fmt::to_string(fmt::join(flags, " "))});
      command.insert(command.begin(), {compiler, "-c", "-o", objects.back()});
      build_.run_to_build(command);
    }
  }
  const std::string symbol = pick_symbol(objects);
  objects.insert(objects.begin(), kLinkOptions.begin(), kLinkOptions.end());
  objects.insert(objects.begin(), {compiler, "-o", kLibrary});
  build_.run_to_build(objects);
  address_ = load_function(build_.folder() / kLibrary, symbol);
  name_ = readable_name(symbol);
  facts_.insert({{"kernel", fmt::format("{} in {}", name_, code.file_name)},
                 {"compiler", version.substr(0, version.find('\n'))},
                 {kCodeHashFact, sha256_hex(build_.read(kLibrary))}});
}

// A symbol may be in any of the files. Without one, the function is in the first.
std::string HostFunction::pick_symbol(const std::vector<std::string>& objects) const {
  std::vector<std::string> command{host_tool("nm", code_), "-P", "-g"};
  command.insert(command.end(), objects.begin(), code_.symbol.empty() ? objects.begin() + 1 : objects.end());
  std::istringstream lines(build_.run_to_build(command));
  std::vector<std::string> globals;
  for (std::string line; std::getline(lines, line);) {
    std::string symbol;
    std::string kind;
    if (std::istringstream{line} >> symbol >> kind; kind == "T" || (kind == "W" && !code_.symbol.empty())) {
      globals.push_back(symbol.substr(kSymbolPrefix));
    }
  }
  try {
    return pick_function(globals, code_.symbol,
                         {"mulbench_kernel", build_.source().stem().string(), "kernel", "crypto_scalarmult"});
  } catch (const std::invalid_argument& error) {
    throw BuildFailure(code_.file_name + " " + error.what());
  }
}

void HostFunction::keep(const std::filesystem::path& directory) const {
  unpack_code(code_, directory);
  if (const auto objdump = find_program("objdump")) {
    write_file(directory / "kernel.lst", build_.run({objdump->string(), "-dC", kLibrary}).output);
  }
}

}  // namespace mulbench::cpu
