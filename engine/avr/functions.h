// The functions that an AVR object file or program names.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/avr/chip.h"
#include "engine/plugin/symbols.h"

namespace mulbench::avr {

struct Function {
  std::string name;
  uint32_t address = 0;
  uint32_t size = 0;  // up to the next function, for a label with no .size
  bool global = false;

  [[nodiscard]] std::string readable_name() const { return mulbench::readable_name(name); }
};

struct FunctionTable {
  std::vector<Function> functions;
  const Chip* chip = nullptr;  // the one of chips() whose architecture the file is built for, if any
  unsigned architecture = 0;   // as in avr5, and from 100 for an XMEGA
  std::string device = {};     // that it was linked for, if it says

  // As pick_function() does, but it throws Fault.
  [[nodiscard]] const Function& pick(const std::string& wanted, const std::vector<std::string>& likely) const;
  // Null if the address is in none.
  [[nodiscard]] const Function* at(uint32_t address) const;
};

FunctionTable read_functions(std::span<const uint8_t> elf_file);

}  // namespace mulbench::avr
