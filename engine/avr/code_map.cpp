#include "engine/avr/code_map.h"

#include <algorithm>
#include <ranges>
#include <sstream>

#include <fmt/core.h>

#include "engine/files.h"
#include "engine/hex.h"

namespace mulbench::avr {

void find_lines(const CodeBuild& build, const std::string& elf, std::span<ProfileRow> rows) {
  const std::optional<std::filesystem::path> program = find_program("avr-addr2line");
  if (!program || !build.can_run_tools() || rows.empty()) {
    return;
  }
  std::string addresses;
  for (const ProfileRow& row : rows) {
    addresses += fmt::format("{:#x}\n", row.address);
  }
  write_file(build.folder() / "addresses", addresses);  // too many for a command line
  const auto [status, output] = build.run({program->string(), "-e", elf, "@addresses"}, false);
  std::istringstream lines(status == 0 ? output : "");
  auto row = rows.begin();
  // Each reads FILE:LINE, perhaps with " (discriminator N)". Warnings about the file may come between.
  for (std::string line; row != rows.end() && std::getline(lines, line);) {
    const size_t colon = line.rfind(':');
    if (colon == std::string::npos || line.starts_with("BFD: ") || line.starts_with(program->string())) {
      continue;
    }
    std::istringstream(line.substr(colon + 1)) >> row->line;
    const std::string ours = std::string(kSourceFolder) + "/";
    const size_t start = line.rfind(ours, colon) == std::string::npos ? 0 : line.find(ours) + ours.size();
    row->file =
        row->line > 0
            ? std::filesystem::path(line.substr(start, colon - start)).lexically_normal().generic_string()
            : "";
    ++row;
  }
}

void CodeMap::add(uint32_t address, FunctionTable functions, LineFinder lines) {
  parts_[address] = {std::move(functions), std::move(lines)};
}

void CodeMap::add_firmware(std::span<const uint8_t> elf) {
  add(0, read_functions(elf), [elf](std::span<ProfileRow> rows) {
    const CodeBuild build({.file_name = "firmware.elf", .content = hex_of_bytes(elf)});
    find_lines(build, build.source().generic_string(), rows);
  });
}

// The generators use one-word instructions, and only those are indented and start with a letter.
void CodeMap::add_generated(uint32_t address, const std::string& symbol, const std::string& file,
                            std::function<std::string()> source) {
  add(address, {{{symbol, address, UINT32_MAX - address}}},
      [address, file, source = std::move(source)](std::span<ProfileRow> rows) {
        std::vector<int> numbers;
        std::istringstream lines(source());
        int number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
          if (line.size() > 4 && line.starts_with("    ") &&
              std::islower(static_cast<unsigned char>(line[4])) != 0) {
            numbers.push_back(number);
          }
        }
        for (ProfileRow& row : rows) {
          row.file = file;
          row.line = numbers.at((row.address - address) / 2);
        }
      });
}

std::vector<ProfileRow> CodeMap::rows_at(std::span<const uint8_t> flash,
                                         std::span<const uint32_t> addresses) const {
  const auto word = [&](uint32_t at) {
    return static_cast<uint16_t>(at + 1 < flash.size() ? flash[at] | flash[at + 1] << 8U : 0xffff);
  };
  std::vector<ProfileRow> rows;
  for (const uint32_t address : addresses) {
    const std::optional<Instruction> instruction = decode(word(address), word(address + 2));
    rows.push_back({address, instruction ? to_assembly(*instruction) : "illegal"});
  }
  std::ranges::sort(rows, {}, &ProfileRow::address);
  auto end = rows.end();
  for (const auto& [start, part] : std::views::reverse(parts_)) {
    const std::span own(std::ranges::lower_bound(rows.begin(), end, start, {}, &ProfileRow::address), end);
    for (ProfileRow& row : own) {
      const Function* function = part.functions.at(row.address);
      row.function = function == nullptr ? "" : function->readable_name();
    }
    if (!own.empty() && part.lines) {
      part.lines(own);
    }
    end -= std::ssize(own);
  }
  return rows;
}

}  // namespace mulbench::avr
