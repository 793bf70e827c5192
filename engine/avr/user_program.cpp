#include "engine/avr/user_program.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "engine/code_file.h"
#include "engine/files.h"

namespace mulbench::avr {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kCompilerLimit{60};
constexpr uintmax_t kMaxFileBytes = 64U << 20U;
constexpr int kMaxMessageLines = 12;
constexpr int kMaxIncludeDepth = 16;
// The tools run one folder up, where none of the user's files can pass for their own configuration.
constexpr const char* kSourceFolder = "user-code";

std::span<const uint8_t> bytes_of(const std::string& text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

// The first lines, with files named as the user knows them.
std::string messages_in(std::string output, const std::string& folder) {
  for (size_t at = output.find(folder); at != std::string::npos; at = output.find(folder, at)) {
    output.erase(at, folder.size());
  }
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

UserProgram::UserProgram(const UserCode& code, const Chip& chip, const std::vector<std::string>& macros)
    : file_name_(code.file_name),
      source_(kSourceFolder / unpack_code(code, scratch_.path() / kSourceFolder)) {
  if (source_.extension() == ".elf") {
    fs::copy_file(scratch_.path() / source_, scratch_.path() / "program.elf");
  } else {
    options_ = {fmt::format("-mmcu={}", chip.name)};
    if (source_.extension() == ".c") {
      options_.insert(options_.end(), {"-Os", "-std=gnu11", "-ffunction-sections", "-fdata-sections"});
    }
    for (const std::string& macro : macros) {
      options_.push_back("-D" + macro);
    }
    build(code);
  }
  elf_ = read("program.elf");
  const fs::path linked = scratch_.path() / "program.elf";
  try {
    image_ = load_elf(linked);
  } catch (const Fault& fault) {
    throw Fault(file_name_ +
                std::string(fault.what()).substr(linked.string().size()));  // which it starts with
  }
  pick_entry(code, elf_);
}

void UserProgram::build(const UserCode& code) {
  compile({"-c", "-o", "code.o"});
  pick_entry(code, read("code.o"));
  if (!entry_.global) {
    throw Fault(fmt::format("{}: {} must be global", file_name_, entry_.name));
  }
  // The simulator sets up the variables itself, so the loops that do it at reset would only add to the size.
  std::ignore = run({find_program("avr-gcc")->string(), options_.front(), "-nostartfiles",
                     "-Wl,--gc-sections", "-Wl,--defsym=__do_copy_data=0,--defsym=__do_clear_bss=0",
                     "-Xlinker", "--entry=" + entry_.name, "code.o", "-o", "program.elf"});
}

// The object file settles the name, since linking brings in library functions.
void UserProgram::pick_entry(const UserCode& code, const std::string& elf) {
  try {
    functions_ = read_functions(bytes_of(elf));
    entry_ = functions_.pick(entry_.name.empty() ? code.symbol : entry_.name,
                             {"mulbench_kernel", fs::path(file_name_).stem().string(), "kernel"});
  } catch (const Fault& fault) {
    throw Fault(file_name_ + " " + fault.what());
  }
}

std::string UserProgram::compile(std::vector<std::string> arguments) const {
  const std::optional<fs::path> compiler = find_program("avr-gcc");
  if (!compiler) {
    throw NoCompiler(
        fmt::format("{} needs avr-gcc: install gcc-avr and avr-libc, or give a linked .elf", file_name_));
  }
  arguments.insert(arguments.begin(), options_.begin(), options_.end());
  arguments.insert(arguments.begin(), compiler->string());
  arguments.insert(arguments.end(),
                   {"-Wa,-I" + source_.parent_path().string(), "-x",
                    source_.extension() == ".c" ? "c" : "assembler-with-cpp", source_.string()});
  return run(arguments);
}

std::string UserProgram::run(const std::vector<std::string>& command) const {
  Tool tool(command, scratch_.path());
  const std::optional<int> status = tool.wait(kCompilerLimit);
  if (!status) {
    throw Fault(fmt::format("{} did not build within {} s", file_name_, kCompilerLimit.count()));
  }
  if (*status == 0) {
    return tool.output();
  }
  const std::string messages = messages_in(tool.output(), source_.parent_path().string() + "/");
  if (const size_t at = messages.find(": #error"); at != std::string::npos) {
    const size_t start = messages.rfind('\n', at) + 1;
    throw Declined(messages.substr(start, messages.find('\n', at) - start));
  }
  throw Fault(fmt::format("{} does not build:{}", file_name_, messages));
}

std::string UserProgram::read(const fs::path& file) const {
  return read_text_file(scratch_.path() / file, kMaxFileBytes);
}

std::string UserProgram::built_with() const {
  if (came_linked()) {
    return {};
  }
  const std::string version = run({find_program("avr-gcc").value().string(), "-dumpversion"});
  return fmt::format("avr-gcc {} {}", version.substr(0, version.find('\n')), fmt::join(options_, " "));
}

std::string UserProgram::listing() const {
  const std::optional<fs::path> program = find_program("avr-objdump");
  return program ? run({program->string(), "-d", "program.elf"}) : "";
}

std::string UserProgram::assembly() const {
  if (source_.extension() == ".c") {
    compile({"-S", "-o", "flat.s"});
  } else {
    compile({"-E", "-P", "-o", "flat.s"});
  }
  return with_includes(read("flat.s"), 0);
}

std::string UserProgram::with_includes(const std::string& text, int depth) const {
  std::istringstream lines(text);
  std::string whole;
  for (std::string line; std::getline(lines, line);) {
    // The assembler takes a line that starts with # for a comment, where a second preprocessing would not.
    if (const size_t first = line.find_first_not_of(" \t");
        first != std::string::npos && line[first] == '#') {
      continue;
    }
    const std::string name = included_name(line);
    whole += name.empty() || depth == kMaxIncludeDepth
                 ? line + '\n'
                 : with_includes(read(source_.parent_path() / name), depth + 1);
  }
  return whole;
}

}  // namespace mulbench::avr
