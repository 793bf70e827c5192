#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace mulbench::fpga_sim {

struct SourceFile {
  std::string name;
  std::string text;
};

// A SystemVerilog module with all that it needs. Its names go into Yosys scripts unquoted.
struct Design {
  std::string top;
  std::vector<SourceFile> sources;  // packages before their users
  std::map<std::string, int64_t> parameters = {};

  // SHA-256 of all three, in hex.
  [[nodiscard]] std::string hash() const;
  void write_sources(const std::filesystem::path& directory) const;
};

}  // namespace mulbench::fpga_sim
