// A user's AVR files, built with avr-gcc if they are source.
#pragma once

#include <optional>

#include "engine/avr/code_map.h"
#include "engine/avr/image.h"

namespace mulbench::avr {

inline const std::vector<std::string> kCodeSuffixes{".S", ".s", ".c", ".cpp", ".cc", ".cxx", ".elf"};

// Where code and variables start, so that the program can join another.
struct Placement {
  uint32_t flash = 0;
  uint16_t ram = 0;
};

class UserProgram {
 public:
  // Each of `macros` is NAME=VALUE. Throws BuildFailure or Fault with the file's name and the cause, and
  // plugin::Skip if there is no compiler, or it cannot be confined as imported code needs.
  UserProgram(const UserCode& code, const Chip& chip, std::vector<std::string> macros,
              const std::optional<Placement>& placement = std::nullopt);

  [[nodiscard]] const Image& image() const { return image_; }
  [[nodiscard]] const Function& entry() const { return entry_; }
  [[nodiscard]] const FunctionTable& functions() const { return functions_; }
  [[nodiscard]] const std::string& elf() const { return elf_; }
  // Whether the user linked it. Otherwise the image holds only what the entry needs.
  [[nodiscard]] bool came_linked() const { return build_.source().extension() == ".elf"; }
  // Whether other macros might give another program.
  [[nodiscard]] bool depends_on_macros() const { return !came_linked() && build_.mentions_macros(); }
  // The compiler's version and options, without folders. Empty if it came linked.
  [[nodiscard]] std::string built_with() const;
  // The disassembly. Empty without avr-objdump.
  [[nodiscard]] std::string listing() const;
  void find_lines(std::span<ProfileRow> rows) const { avr::find_lines(build_, "program.elf", rows); }
  // For each file, source that assembles to the same code with no other file or option. Throws Fault if one
  // came as an object or an archive. Not for a program that came linked.
  [[nodiscard]] std::vector<std::string> assemblies() const;

 private:
  void build(const UserCode& code, const std::optional<Placement>& placement);
  void pick_entry(const UserCode& code, const std::vector<std::string>& files);
  [[nodiscard]] std::vector<std::string> command_for(const std::filesystem::path& unit) const;
  void make_heap();
  void run_constructors();
  [[nodiscard]] std::string with_includes(const std::string& text, const std::filesystem::path& unit,
                                          int depth) const;

  CodeBuild build_;
  Chip chip_;
  std::string file_name_;
  std::vector<std::string> macros_;
  std::string compiler_;
  std::string elf_;
  Image image_;
  FunctionTable functions_;
  Function entry_;
};

// As lines of assembly.
std::string byte_directives(std::span<const uint8_t> bytes);

}  // namespace mulbench::avr
