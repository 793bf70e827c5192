#include "engine/avr/image.h"

#include <cstring>
#include <fstream>
#include <memory>

#include <fmt/core.h>
#include <gelf.h>

#include "engine/avr/fault.h"

namespace mulbench::avr {
namespace {

// avr-ld gives each memory its own range of addresses. EEPROM, fuses and lock bits lie above RAM.
constexpr uint64_t kRamBase = 0x800000;
constexpr uint64_t kRamLimit = 0x810000;
constexpr uintmax_t kMaxFileBytes = 64U << 20U;

std::vector<char> read_file(const std::filesystem::path& file) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(file, error);
  if (error) {
    throw Fault("cannot be read: " + error.message());
  }
  if (size > kMaxFileBytes) {
    throw Fault("is larger than 64 MiB, too large for an AVR program");
  }
  std::vector<char> bytes(size);
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw Fault("cannot be read");
  }
  return bytes;
}

void require_whole(bool whole) {
  if (!whole) {
    throw Fault("is truncated or damaged");
  }
}

GElf_Ehdr checked_header(Elf* elf, const std::vector<char>& file) {
  if (!std::string_view(file.data(), file.size()).starts_with(ELFMAG)) {
    throw Fault("is not an ELF file");
  }
  GElf_Ehdr header{};
  require_whole(elf != nullptr && gelf_getehdr(elf, &header) != nullptr);
  if (header.e_machine != EM_AVR || gelf_getclass(elf) != ELFCLASS32) {
    throw Fault(
        fmt::format("is built for another processor (ELF machine {}), not for AVR", header.e_machine));
  }
  if (header.e_type != ET_EXEC) {
    throw Fault("is not a linked program: link it with avr-gcc");
  }
  require_whole(header.e_shoff + uint64_t{header.e_shnum} * header.e_shentsize <= file.size());
  return header;
}

// Segments may overlap in the file, and so may names, so a small file could otherwise ask for any memory.
class Allowance {
 public:
  void take(uint64_t bytes) {
    taken_ += bytes;
    if (taken_ > kMaxFileBytes) {
      throw Fault("has more than the limit of 64 MiB in segments and names");
    }
  }

 private:
  uint64_t taken_ = 0;
};

void add_segment(const GElf_Phdr& segment, const std::vector<char>& file, Allowance& allowance,
                 Image& image) {
  require_whole(segment.p_offset + segment.p_filesz <= file.size());
  allowance.take(segment.p_filesz);
  const auto start = file.begin() + static_cast<ptrdiff_t>(segment.p_offset);
  Bytes bytes(start, start + static_cast<ptrdiff_t>(segment.p_filesz));
  if (segment.p_paddr < kRamBase && !bytes.empty()) {
    image.flash.push_back({static_cast<uint32_t>(segment.p_paddr), bytes});
  }
  if (segment.p_vaddr >= kRamBase && segment.p_vaddr < kRamLimit && segment.p_memsz > 0) {
    require_whole(segment.p_vaddr + segment.p_memsz <= kRamLimit);
    allowance.take(segment.p_memsz);
    bytes.resize(segment.p_memsz);
    image.ram.push_back({static_cast<uint32_t>(segment.p_vaddr - kRamBase), std::move(bytes)});
  }
}

void add_symbols(Elf* elf, Allowance& allowance, Image& image) {
  for (Elf_Scn* section = elf_nextscn(elf, nullptr); section != nullptr;
       section = elf_nextscn(elf, section)) {
    GElf_Shdr header{};
    require_whole(gelf_getshdr(section, &header) != nullptr);
    if (header.sh_type != SHT_SYMTAB) {
      continue;
    }
    Elf_Data* table = elf_getdata(section, nullptr);
    require_whole(table != nullptr);
    GElf_Sym symbol{};
    for (int index = 0; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
      const char* name = elf_strptr(elf, header.sh_link, symbol.st_name);
      allowance.take(sizeof symbol + (name == nullptr ? 0 : std::strlen(name)));
      if (name != nullptr && *name != '\0' && symbol.st_shndx != SHN_UNDEF) {
        image.symbols[name] = static_cast<uint32_t>(symbol.st_value % kRamBase);
      }
    }
  }
}

Image parse(std::vector<char> file) {
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(file.data(), file.size()), &elf_end);
  const GElf_Ehdr header = checked_header(elf.get(), file);
  Image image;
  Allowance allowance;
  for (int index = 0; index < header.e_phnum; ++index) {
    GElf_Phdr segment{};
    require_whole(gelf_getphdr(elf.get(), index, &segment) != nullptr);
    if (segment.p_type == PT_LOAD) {
      add_segment(segment, file, allowance, image);
    }
  }
  if (image.flash.empty()) {
    throw Fault("holds no code");
  }
  add_symbols(elf.get(), allowance, image);
  return image;
}

}  // namespace

uint32_t Image::address_of(const std::string& symbol) const {
  const auto found = symbols.find(symbol);
  if (found == symbols.end()) {
    throw Fault(fmt::format("the program has no symbol '{}'", symbol));
  }
  return found->second;
}

Image load_elf(const std::filesystem::path& file) {
  try {
    return parse(read_file(file));
  } catch (const Fault& fault) {
    throw Fault(fmt::format("{} {}", file.string(), fault.what()));
  }
}

Image parse_elf(std::span<const uint8_t> contents) {
  try {
    return parse({contents.begin(), contents.end()});
  } catch (const Fault& fault) {
    throw Fault(fmt::format("the firmware {}", fault.what()));
  }
}

}  // namespace mulbench::avr
