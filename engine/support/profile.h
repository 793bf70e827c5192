// Where the cycles of one call went, as `--keep` saves it and the inspector shows it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace mulbench {

inline constexpr const char* kProfileFile = "profile.json";
inline constexpr const char* kCallgrindFile = "callgrind.out";

struct ProfileRow {
  uint32_t address = 0;
  std::string instruction = {};
  std::string function = {};
  std::string file = {};  // as `--keep` names it, if it is kept; empty if unknown
  int line = 0;
  int64_t runs = 0;
  int64_t cycles = 0;
  std::string leak = {};  // "branch" or "address", if that depended on a secret

  // "square.S:59", or else the function's name and the address.
  [[nodiscard]] std::string place() const;
  bool operator==(const ProfileRow&) const = default;
};

std::string to_profile_json(std::span<const ProfileRow> rows);
// Throws the JSON library's errors.
std::vector<ProfileRow> parse_profile(std::string_view json);
std::string to_callgrind(std::span<const ProfileRow> rows);

}  // namespace mulbench
