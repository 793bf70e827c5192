#include "engine/avr/functions.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <set>

#include <fmt/format.h>
#include <gelf.h>

#include "engine/avr/fault.h"

namespace mulbench::avr {
namespace {

constexpr size_t kMaxNameBytes = 64U << 20U;  // they may overlap in the file, so its size is no bound

// The low bits of e_flags hold the number in avr-gcc's name for the architecture, plus 100 for an XMEGA.
const Chip* chip_of(const GElf_Ehdr& header) {
  constexpr auto kArchitectures = std::to_array<std::pair<unsigned, const char*>>(
      {{5, "atmega328p"}, {51, "atmega128"}, {6, "atmega2560"}, {106, "atxmega256a3bu"}});
  for (const auto& [number, name] : kArchitectures) {
    if ((header.e_flags & 0x7fU) == number) {
      return &chip_named(name);
    }
  }
  return nullptr;
}

void add_functions(Elf* elf, Elf_Data* symbols, size_t names, std::vector<Function>& functions) {
  std::vector<size_t> unsized;
  size_t name_bytes = 0;
  GElf_Sym symbol{};
  for (int index = 0; gelf_getsym(symbols, index, &symbol) != nullptr; ++index) {
    const char* name = elf_strptr(elf, names, symbol.st_name);
    name_bytes += name == nullptr ? 0 : std::strlen(name);
    if (name_bytes > kMaxNameBytes) {
      throw Fault(fmt::format("has more than the limit of {} MB in names", kMaxNameBytes >> 20U));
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

// Not from the start-up code or the compiler's library.
bool is_offered(const Function& function) {
  constexpr auto kRuntime =
      std::to_array<std::string_view>({"main", "exit", "_exit", "memcpy", "memmove", "memset"});
  return function.global && !function.name.starts_with("__") &&
         std::ranges::count(kRuntime, function.name) == 0;
}

}  // namespace

const Function& FunctionTable::pick(const std::string& wanted, const std::vector<std::string>& likely) const {
  std::vector<std::string> offered;
  for (const Function& function : functions) {
    if (is_offered(function)) {
      offered.push_back(function.name);
    }
  }
  std::ranges::sort(offered);
  std::string name = wanted;
  if (name.empty() && !offered.empty()) {
    const auto first = std::ranges::find_first_of(likely, offered);
    name = first != likely.end() ? *first : offered.size() == 1 ? offered.front() : "";
  }
  if (const auto found = std::ranges::find(functions, name, &Function::name);
      !name.empty() && found != functions.end()) {
    return *found;
  }
  if (offered.empty()) {
    throw Fault(
        "has no global function. One in assembly needs a line `.global NAME`, one in C must not be static, "
        "and a program must not be stripped");
  }
  throw Fault(wanted.empty()
                  ? fmt::format("has several functions, so name one as its symbol (--symbol): {:.400}",
                                fmt::to_string(fmt::join(offered, ", ")))
                  : fmt::format("has no global function '{}'. It has: {:.400}", wanted,
                                fmt::to_string(fmt::join(offered, ", "))));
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
  FunctionTable table{.chip = chip_of(header)};
  for (Elf_Scn* section = elf_nextscn(elf.get(), nullptr); section != nullptr;
       section = elf_nextscn(elf.get(), section)) {
    if (GElf_Shdr about{}; gelf_getshdr(section, &about) != nullptr && about.sh_type == SHT_SYMTAB) {
      add_functions(elf.get(), elf_getdata(section, nullptr), about.sh_link, table.functions);
      break;  // ELF allows only one
    }
  }
  return table;
}

}  // namespace mulbench::avr
