// A user's AVR file, built with avr-gcc if it is source.
#pragma once

#include <optional>

#include "engine/avr/fault.h"
#include "engine/avr/functions.h"
#include "engine/avr/image.h"
#include "engine/plugin/code_build.h"

namespace mulbench::avr {

// It is not installed, or cannot be confined as imported code needs.
class NoCompiler : public Fault {
 public:
  using Fault::Fault;
};

// The source turned the macros down with #error.
class Declined : public Fault {
 public:
  using Fault::Fault;
};

class UserProgram {
 public:
  // Each of `macros` is NAME=VALUE. Throws Fault with the file's name and the cause, such as the compiler's
  // messages.
  UserProgram(const UserCode& code, const Chip& chip, const std::vector<std::string>& macros);

  [[nodiscard]] const Image& image() const { return image_; }
  [[nodiscard]] const Function& entry() const { return entry_; }
  [[nodiscard]] const FunctionTable& functions() const { return functions_; }
  [[nodiscard]] const std::string& elf() const { return elf_; }
  // Whether the user linked it. Otherwise the image holds only what the entry needs.
  [[nodiscard]] bool came_linked() const { return options_.empty(); }
  // The compiler's version and options. Empty if it came linked.
  [[nodiscard]] std::string built_with() const;
  // The disassembly. Empty without avr-objdump.
  [[nodiscard]] std::string listing() const;
  // Source that assembles to the same code with no other file or option. Not for a program that came linked.
  [[nodiscard]] std::string assembly() const;

 private:
  void build(const UserCode& code);
  void pick_entry(const UserCode& code, const std::string& elf);
  std::string compile(std::vector<std::string> arguments) const;
  [[nodiscard]] std::string run(const std::vector<std::string>& command) const;
  [[nodiscard]] std::string with_includes(const std::string& text, int depth) const;

  CodeBuild build_;
  std::string file_name_;
  std::vector<std::string> options_;
  std::string elf_;
  Image image_;
  FunctionTable functions_;
  Function entry_;
};

}  // namespace mulbench::avr
