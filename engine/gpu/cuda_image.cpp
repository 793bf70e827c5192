#include "engine/gpu/cuda_image.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/gpu/elf_records.h"

namespace mulbench::gpu {
namespace {

// A fat binary is a header and then entries, each a header and a payload. These are the headers' beginnings.
struct FatHeader {
  uint32_t magic;
  uint16_t version;
  uint16_t header_bytes;
  uint64_t body_bytes;
};

struct EntryHeader {
  uint16_t kind;
  uint16_t version;
  uint32_t header_bytes;
  uint64_t payload_bytes;
  uint32_t unread[3];
  uint32_t architecture;
};

constexpr uint32_t kFatMagic = 0xba55ed50;
constexpr uint16_t kPtxEntry = 1;
constexpr uint16_t kCubinEntry = 2;

constexpr size_t kInstructionBytes = 16;
constexpr uint16_t kOpcodeMask = 0xfff;
constexpr uint16_t kNop = 0x918;
constexpr uint16_t kBranch = 0x947;

std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    throw std::runtime_error("nvcc's output is cut short");
  }
  return bytes.substr(offset, size);
}

template <typename Record>
Record record_at(std::string_view bytes, uint64_t offset) {
  Record record;
  slice(bytes, offset, sizeof record).copy(reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

std::string_view up_to_null(std::string_view text) {
  return text.substr(0, text.find('\0'));
}

struct FatEntry {
  uint16_t kind;
  int architecture;
  std::string_view payload;
};

std::vector<FatEntry> entries_of(std::string_view fat_binary) {
  const auto header = record_at<FatHeader>(fat_binary, 0);
  if (header.magic != kFatMagic) {
    throw std::runtime_error("nvcc's output is not a fat binary");
  }
  std::vector<FatEntry> entries;
  for (std::string_view rest = slice(fat_binary, header.header_bytes, header.body_bytes); !rest.empty();) {
    const auto entry = record_at<EntryHeader>(rest, 0);
    if (entry.header_bytes < sizeof entry) {
      break;
    }
    entries.push_back({entry.kind, static_cast<int>(entry.architecture),
                       slice(rest, entry.header_bytes, entry.payload_bytes)});
    rest.remove_prefix(entry.header_bytes + entry.payload_bytes);
  }
  return entries;
}

std::string_view payload_of(std::string_view fat_binary, uint16_t kind, std::string_view what) {
  for (const FatEntry& entry : entries_of(fat_binary)) {
    if (entry.kind == kind && (kind == kPtxEntry || entry.architecture == kMeasuredArchitecture)) {
      return entry.payload;
    }
  }
  throw std::runtime_error(fmt::format("the fat binary has no {}", what));
}

std::string_view section_of(std::string_view elf, std::string_view name) {
  if (!elf.starts_with(kElfMagic)) {
    throw std::runtime_error("the cubin is not an ELF file");
  }
  const auto header = record_at<ElfHeader>(elf, 0);
  const auto section = [&](uint64_t index) {
    return record_at<ElfSection>(elf, header.sections_at + index * header.section_bytes);
  };
  const ElfSection names = section(header.names_section);
  for (uint64_t index = 0; index < header.section_count; ++index) {
    const ElfSection found = section(index);
    if (up_to_null(slice(elf, names.offset + found.name, names.size - found.name)) == name) {
      return slice(elf, found.offset, found.size);
    }
  }
  throw std::runtime_error(fmt::format("the cubin has no section {}", name));
}

// Each number that `unit` follows. There must be one at least.
std::vector<int64_t> numbers_before(std::string_view unit, std::string_view text) {
  std::vector<int64_t> numbers;
  for (size_t end = text.find(unit); end != std::string_view::npos; end = text.find(unit, end + 1)) {
    const size_t start = text.substr(0, end).find_last_not_of("0123456789") + 1;
    int64_t number = 0;
    if (std::from_chars(text.data() + start, text.data() + end, number).ec == std::errc()) {
      numbers.push_back(number);
    }
  }
  if (numbers.empty()) {
    throw std::runtime_error(fmt::format("ptxas reported no{}", unit));
  }
  return numbers;
}

}  // namespace

std::string_view ptx_of(std::string_view fat_binary) {
  return up_to_null(payload_of(fat_binary, kPtxEntry, "PTX"));
}

std::string_view cubin_of(std::string_view fat_binary) {
  return payload_of(fat_binary, kCubinEntry, "machine code");
}

std::vector<int> architectures_in(std::string_view fat_binary) {
  std::vector<int> architectures;
  for (const FatEntry& entry : entries_of(fat_binary)) {
    if (entry.kind == kCubinEntry) {
      architectures.push_back(entry.architecture);
    }
  }
  return architectures;
}

// On sm_90 a branch counts four bytes from the next instruction. The low 8 bits of that are from bit 16, and
// the others from bit 34. A kernel ends in a branch to itself, which is no loop.
std::vector<int64_t> sass_loops(std::string_view cubin, std::string_view kernel) {
  const std::string_view code = section_of(cubin, fmt::format(".text.{}", kernel));
  std::vector<int64_t> lengths;
  for (size_t at = 0; at < code.size(); at += kInstructionBytes) {
    const auto bits = record_at<int64_t>(code, at);
    const int64_t back = -((bits >> 34) * 256 + (bits >> 16 & 0xff)) * 4 / int64_t{kInstructionBytes};
    if ((bits & kOpcodeMask) == kBranch && back > 1) {
      lengths.push_back(back);
    }
  }
  std::ranges::sort(lengths);
  return lengths;
}

int64_t sass_instructions(std::string_view cubin, std::string_view kernel) {
  const std::string_view code = section_of(cubin, fmt::format(".text.{}", kernel));
  size_t count = code.size() / kInstructionBytes;
  while (count > 0 && (record_at<uint16_t>(code, (count - 1) * kInstructionBytes) & kOpcodeMask) == kNop) {
    --count;
  }
  return static_cast<int64_t>(count);
}

KernelResources resources_of(std::string_view ptxas_report, std::string_view kernel) {
  constexpr std::string_view kHeading = "Compiling entry function";
  const size_t start =
      ptxas_report.find(fmt::format("{} '{}' for 'sm_{}'", kHeading, kernel, kMeasuredArchitecture));
  if (start == std::string_view::npos) {
    throw std::runtime_error(fmt::format("ptxas did not report on {}", kernel));
  }
  std::string_view part = ptxas_report.substr(start + kHeading.size());
  part = part.substr(0, part.find(kHeading));

  KernelResources resources{.registers = numbers_before(" registers", part).front()};
  for (const std::string_view unit : {" bytes spill stores", " bytes spill loads"}) {
    for (const int64_t bytes : numbers_before(unit, part)) {
      resources.spill_bytes += bytes;
    }
  }
  for (const int64_t bytes : numbers_before(" bytes stack frame", part)) {
    resources.frame_bytes += bytes;
  }
  return resources;
}

}  // namespace mulbench::gpu
