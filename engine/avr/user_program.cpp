#include "engine/avr/user_program.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include <fmt/format.h>

#include "engine/avr/fault.h"
#include "engine/avr/simulator.h"
#include "engine/code_file.h"
#include "engine/plugin/study.h"
#include "engine/support/lists.h"

namespace mulbench::avr {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxIncludeDepth = 16;
constexpr uint32_t kLinkersRam = 0x800000;

std::span<const uint8_t> bytes_of(const std::string& text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

bool is_assembly(const fs::path& unit) {
  return unit.extension() == ".S" || unit.extension() == ".s";
}

}  // namespace

UserProgram::UserProgram(const UserCode& code, const Chip& chip, std::vector<std::string> macros,
                         const std::optional<Placement>& placement)
    : build_(code), chip_(chip), file_name_(code.file_name), macros_(std::move(macros)) {
  const fs::path linked = build_.folder() / "program.elf";
  if (!came_linked()) {
    build(code, placement);
  } else if (code.options != CodeOptions{.arguments = code.options.arguments}) {
    throw Fault(file_name_ + " is linked already, so -D, -I, -O and --link do not apply to it");
  } else {
    fs::copy_file(build_.folder() / build_.source(), linked);
  }
  elf_ = build_.read("program.elf");
  try {
    image_ = load_elf(linked);
  } catch (const Fault& fault) {
    throw Fault(file_name_ +
                std::string(fault.what()).substr(linked.string().size()));  // which it starts with
  }
  pick_entry(code, {"program.elf"});
  make_heap();
  if (!came_linked()) {
    run_constructors();
  }
}

std::vector<std::string> UserProgram::command_for(const fs::path& unit) const {
  std::vector<std::string> command = build_.compile_arguments(unit, "s", macros_);
  if (command.empty()) {
    return command;
  }
  if (unit.extension() == ".c") {
    command.insert(command.begin(), {"-std=gnu11", "-ffunction-sections", "-fdata-sections"});
  } else if (!is_assembly(unit)) {
    command.insert(command.begin(), {"-std=gnu++14", "-fno-exceptions", "-fno-rtti",
                                     "-fno-threadsafe-statics", "-ffunction-sections", "-fdata-sections"});
  }
  command.insert(command.begin(), {compiler_, fmt::format("-mmcu={}", chip_.name)});
  return command;
}

void UserProgram::build(const UserCode& code, const std::optional<Placement>& placement) {
  compiler_ = find_program("avr-gcc").value_or("").string();
  if (compiler_.empty()) {
    throw plugin::Skip(
        fmt::format("{} needs avr-gcc: install gcc-avr and avr-libc, or give a linked .elf", file_name_));
  }
  if (!build_.can_run_tools()) {
    throw plugin::Skip(fmt::format("{} was not built: {}", file_name_, kCannotConfine));
  }
  build_.allow_compiler(compiler_, [](const fs::path& folder) { return folder.filename() == "avr"; });
  std::vector<std::string> objects;
  std::vector<std::string> archives;
  for (const fs::path& unit : build_.units()) {
    std::vector<std::string> command = command_for(unit);
    if (command.empty()) {
      (unit.extension() == ".a" ? archives : objects).push_back(unit.generic_string());
      continue;
    }
    objects.push_back(fmt::format("unit{}.o", objects.size()));
    command.insert(command.end(),
                   {is_assembly(unit) ? "-Wa,-gdwarf-2" : "-gdwarf-2",
                    "-fdebug-prefix-map=" + build_.folder().string() + "=.", "-c", "-o", objects.back()});
    build_.run_to_build(command);
  }
  pick_entry(code, objects);
  if (!entry_.global) {
    throw Fault(fmt::format("{}: {} must be global", file_name_, entry_.name));
  }
  // The simulator sets up the variables itself, so the loops that do it at reset would only add to the size.
  std::vector<std::string> link{
      compiler_,
      fmt::format("-mmcu={}", chip_.name),
      "-nostartfiles",
      "-Wl,--gc-sections",
      "-Wl,--defsym=__do_copy_data=0,--defsym=__do_clear_bss=0,--defsym=__do_global_ctors=0",
      "-Wl,--defsym=__do_global_dtors=0,--defsym=__heap_end=0",
      "-Xlinker",
      "--entry=" + entry_.name,
      "-o",
      "program.elf"};
  if (placement) {
    link.push_back(
        fmt::format("-Wl,-Ttext={:#x},-Tdata={:#x}", placement->flash, kLinkersRam + placement->ram));
  }
  link.insert(link.end(), objects.begin(), objects.end());
  link.insert(link.end(), archives.begin(), archives.end());
  build_.run_to_build(link);
}

// The object files settle the name, since linking brings in library functions. A symbol may be in any of
// them.
void UserProgram::pick_entry(const UserCode& code, const std::vector<std::string>& files) {
  std::string problem;
  for (const std::string& file : std::span(files).first(code.symbol.empty() ? 1 : files.size())) {
    try {
      functions_ = read_functions(bytes_of(build_.read(file)));
      entry_ = functions_.pick(entry_.name.empty() ? code.symbol : entry_.name,
                               {"mulbench_kernel", fs::path(file_name_).stem().string(), "kernel"});
      return;
    } catch (const Fault& fault) {
      problem = problem.empty() ? fault.what() : problem;
    }
  }
  throw Fault(file_name_ + " " + problem);
}

// Left to itself, malloc() would take the RAM in which the operands lie. It gets a quarter of the RAM.
void UserProgram::make_heap() {
  if (!image_.symbols.contains("__malloc_heap_end")) {
    return;
  }
  uint32_t start = 0;
  for (const Segment& segment : image_.ram) {
    start = std::max<uint32_t>(start, segment.address + segment.bytes.size());
  }
  const uint32_t end = start + chip_.ram_bytes() / 4;
  image_.ram.push_back({start, Bytes(end - start)});
  for (const auto& [symbol, value] : {std::pair{"__malloc_heap_start", start}, {"__malloc_heap_end", end}}) {
    image_.ram.push_back(
        {image_.address_of(symbol), {static_cast<uint8_t>(value), static_cast<uint8_t>(value >> 8U)}});
  }
}

// avr-libc calls them from the last to the first.
void UserProgram::run_constructors() {
  const auto address_of = [&](const char* symbol) {
    return image_.symbols.contains(symbol) ? image_.symbols.at(symbol) : 0;
  };
  if (address_of("__ctors_start") >= address_of("__ctors_end")) {
    return;
  }
  Simulator simulator(chip_, image_);
  const std::span<const uint8_t> flash = simulator.flash();
  for (size_t at = std::min<size_t>(address_of("__ctors_end"), flash.size());
       at > address_of("__ctors_start") + 1; at -= 2) {
    simulator.call(2 * (flash[at - 2] | flash[at - 1] << 8U), {});
  }
  for (Segment& segment : image_.ram) {
    std::copy_n(simulator.ram().begin() + (segment.address - chip_.ram_start), segment.bytes.size(),
                segment.bytes.begin());
  }
}

std::string UserProgram::built_with() const {
  if (came_linked()) {
    return {};
  }
  const std::string version = build_.run_to_build({compiler_, "-dumpversion"});
  std::vector<std::string> options;
  for (const fs::path& unit : build_.units()) {
    for (const std::string& option : command_for(unit)) {
      if (option.starts_with('-') && std::string_view("xXI").find(option[1]) == std::string_view::npos) {
        add_once(options, option);
      }
    }
  }
  return fmt::format("avr-gcc {} {}", version.substr(0, version.find('\n')), fmt::join(options, " "));
}

std::string UserProgram::listing() const {
  const std::optional<fs::path> program = find_program("avr-objdump");
  return program && build_.can_run_tools() ? build_.run_to_build({program->string(), "-dC", "program.elf"})
                                           : "";
}

std::vector<std::string> UserProgram::assemblies() const {
  std::vector<std::string> texts;
  for (const fs::path& unit : build_.units()) {
    std::vector<std::string> command = command_for(unit);
    if (command.empty()) {
      throw Fault(unit.filename().string() + " cannot go into a sketch. Link its source instead");
    }
    command.insert(command.end(), {is_assembly(unit) ? "-E" : "-S", "-P", "-o", "flat.s"});
    build_.run_to_build(command);
    texts.push_back(with_includes(build_.read("flat.s"), unit, 0));
  }
  return texts;
}

std::string UserProgram::with_includes(const std::string& text, const fs::path& unit, int depth) const {
  std::istringstream lines(text);
  std::string whole;
  for (std::string line; std::getline(lines, line);) {
    // The assembler takes a line that starts with # for a comment, where a second preprocessing would not.
    if (const size_t first = line.find_first_not_of(" \t");
        first != std::string::npos && line[first] == '#') {
      continue;
    }
    const Inclusion inclusion = inclusion_in(line);
    if ((inclusion.kind != Inclusion::Quoted && inclusion.kind != Inclusion::Binary) ||
        depth == kMaxIncludeDepth) {
      whole += line + '\n';
      continue;
    }
    const std::string content = build_.read(build_.find_included(unit, inclusion.name));
    whole += line.substr(0, inclusion.start) + '\n';
    if (inclusion.kind == Inclusion::Quoted) {
      whole += with_includes(content, unit, depth + 1);
      continue;
    }
    // What follows the name says how many bytes to skip, and how many to take.
    size_t skipped = 0;
    size_t taken = content.size();
    char comma = 0;
    std::istringstream rest(line.substr(line.find('"', line.find('"') + 1) + 1));
    for (size_t* number : {&skipped, &taken}) {
      if (rest >> comma && comma == ',' && !(rest >> std::setbase(0) >> *number)) {
        throw Fault("a sketch needs plain numbers after the name in .incbin");
      }
    }
    whole += byte_directives(bytes_of(content.substr(skipped, taken)));
  }
  return whole;
}

std::string byte_directives(std::span<const uint8_t> bytes) {
  constexpr size_t kPerLine = 16;
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += kPerLine) {
    text += fmt::format("    .byte {:#04x}\n",
                        fmt::join(bytes.subspan(at, std::min(kPerLine, bytes.size() - at)), ", "));
  }
  return text;
}

}  // namespace mulbench::avr
