#include "engine/support/profile.h"

#include <algorithm>
#include <filesystem>
#include <numeric>

#include <fmt/core.h>

#include "engine/support/json_fields.h"

namespace mulbench {

// NOLINTNEXTLINE: the library's macros
MULBENCH_FIELDS(ProfileRow, address, instruction, function, file, line, runs, cycles, leak)

std::string ProfileRow::place() const {
  if (line > 0) {
    return fmt::format("{}:{}", std::filesystem::path(file).filename().string(), line);
  }
  return fmt::format("address {:#x}{}", address, function.empty() ? "" : " in " + function);
}

std::string to_profile_json(std::span<const ProfileRow> rows) {
  std::string text = "[";
  for (const ProfileRow& row : rows) {
    text += (&row == rows.data() ? "\n" : ",\n") + to_line(row);
  }
  return text + "\n]\n";
}

std::vector<ProfileRow> parse_profile(std::string_view json) {
  return parse_untrusted(json).get<std::vector<ProfileRow>>();
}

// As "Callgrind Format Specification" in Valgrind's manual has it.
std::string to_callgrind(std::span<const ProfileRow> rows) {
  const int64_t total = std::accumulate(rows.begin(), rows.end(), int64_t{0},
                                        [](int64_t sum, const ProfileRow& row) { return sum + row.cycles; });
  std::string text = fmt::format(
      "# callgrind format\nversion: 1\ncreator: mulbench\ncmd: one call\npositions: instr line\n"
      "events: Cycles\nsummary: {}\n",
      total);
  const auto name = [](std::string given) {
    std::ranges::replace_if(given, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return given.empty() ? "???" : given;
  };
  const ProfileRow* last = nullptr;
  for (const ProfileRow& row : rows) {
    if (last == nullptr || last->file != row.file || last->function != row.function) {
      text += fmt::format("\nfl={}\nfn={}\n", name(row.file), name(row.function));
    }
    text += fmt::format("{:#x} {} {}\n", row.address, row.line, row.cycles);
    last = &row;
  }
  return text;
}

}  // namespace mulbench
