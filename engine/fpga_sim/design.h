#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/user_code.h"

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
  std::vector<SourceFile> headers = {};  // that the sources include, by their paths

  // SHA-256 of all that, in hex.
  [[nodiscard]] std::string hash() const;
  void write_sources(const std::filesystem::path& directory) const;
  // The lines of a Yosys script that read it.
  [[nodiscard]] std::string yosys_reading() const;
};

// With its files under names that are safe in a script. Throws std::runtime_error for what Verilog cannot
// take.
Design design_of(const UserCode& code);

}  // namespace mulbench::fpga_sim
