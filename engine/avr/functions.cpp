#include "engine/avr/functions.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <set>

#include <fmt/format.h>
#include <gelf.h>

#include "engine/avr/fault.h"

namespace mulbench::avr {
namespace {

constexpr size_t kMaxNameBytes = 64U << 20U;  // they may overlap in the file, so its size is no bound

// Chips of one architecture have the same instructions and timing. avr4 is avr5 without jmp and call, and
// avrxmega7 is avrxmega6 with more addresses for data.
const Chip* chip_of(unsigned architecture) {
  constexpr auto kArchitectures = std::to_array<std::pair<unsigned, const char*>>({{4, "atmega328p"},
                                                                                   {5, "atmega328p"},
                                                                                   {51, "atmega128"},
                                                                                   {6, "atmega2560"},
                                                                                   {106, "atxmega256a3bu"},
                                                                                   {107, "atxmega256a3bu"}});
  for (const auto& [number, name] : kArchitectures) {
    if (architecture == number) {
      return &chip_named(name);
    }
  }
  return nullptr;
}

// avr-libc's note has eight words of sizes and offsets, and then a table of strings that starts with an empty
// one.
std::string device_in(Elf_Data* note) {
  constexpr size_t kNameAt = 33;
  GElf_Nhdr header{};
  size_t owner = 0;
  size_t description = 0;
  if (note == nullptr || gelf_getnote(note, 0, &header, &owner, &description) == 0 ||
      header.n_descsz <= kNameAt) {
    return {};
  }
  const std::string_view name(static_cast<const char*>(note->d_buf) + description + kNameAt,
                              header.n_descsz - kNameAt);
  return name.starts_with("at")
             ? std::string(name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789")))
             : "";
}

void add_functions(Elf* elf, Elf_Data* symbols, size_t names, std::vector<Function>& functions) {
  std::vector<size_t> unsized;
  size_t name_bytes = 0;
  GElf_Sym symbol{};
  for (int index = 0; gelf_getsym(symbols, index, &symbol) != nullptr; ++index) {
    const char* name = elf_strptr(elf, names, symbol.st_name);
    name_bytes += name == nullptr ? 0 : std::strlen(name);
    if (name_bytes > kMaxNameBytes) {
      throw Fault(fmt::format("has more than the limit of {} MiB in names", kMaxNameBytes >> 20U));
    }
    GElf_Shdr section{};
    if (name == nullptr || gelf_getshdr(elf_getscn(elf, symbol.st_shndx), &section) == nullptr ||
        (section.sh_flags & SHF_EXECINSTR) == 0 || GELF_ST_TYPE(symbol.st_info) == STT_OBJECT) {
      continue;
    }
    // A local label with no size lies inside a function, and the linker's marks may lie past the section.
    const bool global = GELF_ST_BIND(symbol.st_info) != STB_LOCAL;
    if (symbol.st_size == 0 && (!global || symbol.st_value - section.sh_addr >= section.sh_size)) {
      continue;
    }
    if (symbol.st_size == 0) {
      unsized.push_back(functions.size());
    }
    const uint64_t size =
        symbol.st_size > 0 ? symbol.st_size : section.sh_addr + section.sh_size - symbol.st_value;
    functions.push_back({name, static_cast<uint32_t>(symbol.st_value), static_cast<uint32_t>(size), global});
  }
  std::set<uint32_t> starts;
  for (const Function& function : functions) {
    starts.insert(function.address);
  }
  for (const size_t index : unsized) {
    Function& label = functions[index];
    if (const auto next = starts.upper_bound(label.address); next != starts.end()) {
      label.size = std::min(label.size, *next - label.address);
    }
  }
}

}  // namespace

const Function& FunctionTable::pick(const std::string& wanted, const std::vector<std::string>& likely) const {
  if (const auto exact = std::ranges::find(functions, wanted, &Function::name);
      !wanted.empty() && exact != functions.end()) {
    return *exact;
  }
  std::vector<std::string> globals;
  for (const Function& function : functions) {
    if (function.global) {
      globals.push_back(function.name);
    }
  }
  try {
    const std::string name = pick_function(globals, wanted, likely);
    return *std::ranges::find_if(functions,
                                 [&](const Function& each) { return each.global && each.name == name; });
  } catch (const std::invalid_argument& error) {
    throw Fault(error.what());
  }
}

const Function* FunctionTable::at(uint32_t address) const {
  const Function* found = nullptr;
  for (const Function& function : functions) {
    // Where the linker's own labels share an address with a function, the function has the right size.
    if (address >= function.address && address - function.address < function.size &&
        (found == nullptr || found->name.starts_with("__"))) {
      found = &function;
    }
  }
  return found;
}

FunctionTable read_functions(std::span<const uint8_t> elf_file) {
  std::vector<char> file(elf_file.begin(), elf_file.end());
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(file.data(), file.size()), &elf_end);
  GElf_Ehdr header{};
  if (gelf_getehdr(elf.get(), &header) == nullptr) {
    throw Fault("is not an ELF file");
  }
  const unsigned architecture = header.e_flags & 0x7fU;
  FunctionTable table{.chip = chip_of(architecture), .architecture = architecture};
  for (Elf_Scn* section = elf_nextscn(elf.get(), nullptr); section != nullptr;
       section = elf_nextscn(elf.get(), section)) {
    GElf_Shdr about{};
    gelf_getshdr(section, &about);
    if (about.sh_type == SHT_NOTE && table.device.empty()) {
      table.device = device_in(elf_getdata(section, nullptr));
    } else if (about.sh_type == SHT_SYMTAB) {
      add_functions(elf.get(), elf_getdata(section, nullptr), about.sh_link, table.functions);
      break;  // ELF allows only one, and linkers put it last
    }
  }
  return table;
}

}  // namespace mulbench::avr
