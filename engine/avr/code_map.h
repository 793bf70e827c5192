// Names the instructions of a program by their functions and source lines.
#pragma once

#include <functional>

#include "engine/avr/assembler.h"
#include "engine/avr/functions.h"
#include "engine/plugin/code_build.h"
#include "engine/support/profile.h"

namespace mulbench::avr {

// Fills in the `file` and `line` of rows that have their addresses.
using LineFinder = std::function<void(std::span<ProfileRow>)>;

// For the linked program `elf` in the build's folder. It finds nothing without avr-addr2line or debugging
// information.
void find_lines(const CodeBuild& build, const std::string& elf, std::span<ProfileRow> rows);

class CodeMap {
 public:
  // Each part starts at its address, and reaches up to the next.
  void add(uint32_t address, FunctionTable functions, LineFinder lines);
  // At address 0. The bytes must outlive the map.
  void add_firmware(std::span<const uint8_t> elf);
  // `source` gives the program's assembly_source(), which is kept as `file`.
  void add_generated(uint32_t address, const std::string& symbol, const std::string& file,
                     std::function<std::string()> source);

  // With all but their counts.
  [[nodiscard]] std::vector<ProfileRow> rows_at(std::span<const uint8_t> flash,
                                                std::span<const uint32_t> addresses) const;

 private:
  struct Part {
    FunctionTable functions;
    LineFinder lines;
  };

  std::map<uint32_t, Part> parts_;
};

}  // namespace mulbench::avr
