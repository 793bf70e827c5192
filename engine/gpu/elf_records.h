// The two records of a 64-bit ELF file that lead to a section. Only Linux has <elf.h>, and a build without
// the AVR back end has no libelf.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mulbench::gpu {

inline constexpr std::string_view kElfMagic = "\177ELF";

struct ElfHeader {
  std::array<char, 40> identity;
  uint64_t sections_at;
  std::array<char, 10> unused;
  uint16_t section_bytes;
  uint16_t section_count;
  uint16_t names_section;
};

struct ElfSection {
  uint32_t name;
  std::array<char, 20> kind_and_address;
  uint64_t offset;
  uint64_t size;
  std::array<char, 24> unused;
};

static_assert(sizeof(ElfHeader) == 64 && sizeof(ElfSection) == 64);

}  // namespace mulbench::gpu
