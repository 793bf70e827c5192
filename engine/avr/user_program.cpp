#include "engine/avr/user_program.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "engine/code_file.h"

namespace mulbench::avr {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxMessageLines = 12;
constexpr int kMaxIncludeDepth = 16;

std::span<const uint8_t> bytes_of(const std::string& text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

std::string output_of(const std::vector<std::string>& command) {
  Tool tool(command, fs::temp_directory_path());
  tool.wait(std::chrono::minutes(1));
  return tool.output();
}

// The compiler's programs, headers and libraries. Of the folders that it searches, those of the AVR are its
// own.
std::vector<fs::path> toolchain_of(const std::string& compiler) {
  std::vector<fs::path> paths;
  std::istringstream folders(output_of({compiler, "-print-search-dirs"}));
  for (std::string line; std::getline(folders, line);) {
    std::istringstream list(line.substr(std::min(line.find('/'), line.size())));
    for (std::string name; std::getline(list, name, ':');) {
      std::error_code missing;
      const fs::path folder = fs::canonical(name, missing);
      for (const fs::path& each : {folder, folder.parent_path()}) {
        if (each.filename() == "avr") {
          paths.push_back(each);
        }
      }
    }
  }
  for (const std::string program : {"as", "ld"}) {  // which may be links to elsewhere
    const std::string line = output_of({compiler, "-print-prog-name=" + program});
    paths.emplace_back(line.substr(0, line.find('\n')));
  }
  return paths;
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

UserProgram::UserProgram(const UserCode& code, const Chip& chip, const std::vector<std::string>& macros)
    : build_(code), file_name_(code.file_name) {
  if (build_.source().extension() == ".elf") {
    fs::copy_file(build_.folder() / build_.source(), build_.folder() / "program.elf");
  } else {
    options_ = {fmt::format("-mmcu={}", chip.name)};
    if (build_.source().extension() == ".c") {
      options_.insert(options_.end(), {"-Os", "-std=gnu11", "-ffunction-sections", "-fdata-sections"});
    }
    for (const std::string& macro : macros) {
      options_.push_back("-D" + macro);
    }
    build(code);
  }
  elf_ = build_.read("program.elf");
  const fs::path linked = build_.folder() / "program.elf";
  try {
    image_ = load_elf(linked);
  } catch (const Fault& fault) {
    throw Fault(file_name_ +
                std::string(fault.what()).substr(linked.string().size()));  // which it starts with
  }
  pick_entry(code, elf_);
}

void UserProgram::build(const UserCode& code) {
  const std::optional<fs::path> compiler = find_program("avr-gcc");
  if (!compiler) {
    throw NoCompiler(
        fmt::format("{} needs avr-gcc: install gcc-avr and avr-libc, or give a linked .elf", file_name_));
  }
  if (!build_.can_run_tools()) {
    throw NoCompiler(fmt::format("{} was not built: {}", file_name_, kCannotConfine));
  }
  for (const fs::path& path : code.imported ? toolchain_of(compiler->string()) : std::vector<fs::path>()) {
    build_.allow(path);
  }
  compile({"-c", "-o", "code.o"});
  pick_entry(code, build_.read("code.o"));
  if (!entry_.global) {
    throw Fault(fmt::format("{}: {} must be global", file_name_, entry_.name));
  }
  // The simulator sets up the variables itself, so the loops that do it at reset would only add to the size.
  std::ignore = run({compiler->string(), options_.front(), "-nostartfiles", "-Wl,--gc-sections",
                     "-Wl,--defsym=__do_copy_data=0,--defsym=__do_clear_bss=0", "-Xlinker",
                     "--entry=" + entry_.name, "code.o", "-o", "program.elf"});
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
  arguments.insert(arguments.begin(), options_.begin(), options_.end());
  arguments.insert(arguments.begin(), find_program("avr-gcc").value().string());
  arguments.insert(arguments.end(), {"-Wa,-I" + build_.source().parent_path().string(), "-x",
                                     build_.source().extension() == ".c" ? "c" : "assembler-with-cpp",
                                     build_.source().string()});
  return run(arguments);
}

std::string UserProgram::run(const std::vector<std::string>& command) const {
  const auto [status, output] = build_.run(command);
  if (status == 0) {
    return output;
  }
  const std::string messages = first_messages(output);
  if (const size_t at = messages.find(": #error"); at != std::string::npos) {
    const size_t start = messages.rfind('\n', at) + 1;
    throw Declined(messages.substr(start, messages.find('\n', at) - start));
  }
  throw Fault(fmt::format("{} does not build:{}", file_name_, messages));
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
  return program && build_.can_run_tools() ? run({program->string(), "-d", "program.elf"}) : "";
}

std::string UserProgram::assembly() const {
  if (build_.source().extension() == ".c") {
    compile({"-S", "-o", "flat.s"});
  } else {
    compile({"-E", "-P", "-o", "flat.s"});
  }
  return with_includes(build_.read("flat.s"), 0);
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
                 : with_includes(build_.read(build_.source().parent_path() / name), depth + 1);
  }
  return whole;
}

}  // namespace mulbench::avr
