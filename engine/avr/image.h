#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/avr/instruction.h"

namespace mulbench::avr {

struct Segment {
  uint32_t address = 0;
  Bytes bytes;
};

// A program as it stands in the chip once its start-up code has run.
struct Image {
  std::vector<Segment> flash;
  std::vector<Segment> ram = {};                 // .data and .bss
  std::map<std::string, uint32_t> symbols = {};  // byte addresses, in flash or in RAM

  // Throws Fault if there is no such symbol.
  [[nodiscard]] uint32_t address_of(const std::string& symbol) const;
};

// Reads a linked AVR program, leaving out EEPROM, fuses and lock bits. Throws Fault for anything else.
// simavr's own loader crashes on some files and silently drops parts of others.
Image load_elf(const std::filesystem::path& file);
// The same for a file's contents, such as firmware that the build has embedded.
Image parse_elf(std::span<const uint8_t> contents);

}  // namespace mulbench::avr
