#include "engine/fpga_sim/design.h"

#include <algorithm>
#include <regex>

#include <fmt/core.h>

#include "engine/code_file.h"
#include "engine/files.h"
#include "engine/hex.h"
#include "engine/support/sha256.h"

namespace mulbench::fpga_sim {

std::string Design::hash() const {
  std::string all = top + '\n';
  for (const auto& [name, value] : parameters) {
    all += fmt::format("{}={}\n", name, value);
  }
  for (const auto* files : {&sources, &headers}) {
    for (const SourceFile& file : *files) {
      all += fmt::format("{} {}\n{}", file.name, file.text.size(), file.text);
    }
  }
  return sha256_hex(all);
}

void Design::write_sources(const std::filesystem::path& directory) const {
  for (const SourceFile& source : sources) {
    write_file(directory / source.name, source.text);
  }
  for (const SourceFile& header : headers) {
    make_folder((directory / header.name).parent_path());
    write_file(directory / header.name, header.text);
  }
}

std::string Design::yosys_reading() const {
  std::string script = "read_verilog -sv -noautowire";
  for (const SourceFile& source : sources) {
    script += ' ' + source.name;
  }
  script += '\n';
  for (const auto& [name, value] : parameters) {
    script += fmt::format("chparam -set {} {} {}\n", name, value, top);
  }
  return script;
}

Design design_of(const UserCode& code) {
  namespace fs = std::filesystem;
  check_options(code.options);
  if (code.options != CodeOptions{.defines = code.options.defines, .links = code.options.links}) {
    throw std::runtime_error("a core takes only -D, --link and --symbol");
  }
  Design design{code.symbol.empty() ? fs::path(code.file_name).stem().string() : code.symbol};
  if (!std::regex_match(design.top, std::regex("[A-Za-z_][A-Za-z0-9_]{0,200}"))) {
    throw std::runtime_error(
        fmt::format("'{}' cannot be the name of the top module of {}: give that with --symbol", design.top,
                    code.file_name));
  }
  const auto text_of = [](const std::string& hex) {
    const std::vector<uint8_t> bytes = bytes_from_hex(hex);
    const std::string text(bytes.begin(), bytes.end());
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
  };
  const auto add = [&](const fs::path& file, std::string text) {
    std::string name = std::regex_replace(file.filename().string(), std::regex("^-|[^A-Za-z0-9_.-]"), "_");
    while (std::ranges::count(design.sources, name, &SourceFile::name) > 0 ||
           !(name.ends_with(".v") || name.ends_with(".sv"))) {
      name += ".sv";
    }
    design.sources.push_back({name, std::move(text)});
  };
  std::string macros;
  for (const std::string& macro : code.options.defines) {
    macros += "`define " +
              std::regex_replace(macro, std::regex("="), " ", std::regex_constants::format_first_only) + '\n';
  }
  if (!macros.empty()) {
    add("macros.sv", macros);
  }
  for (const std::string& link : code.options.links) {
    add(link, text_of(code.includes.at(link)));
  }
  add(code.file_name, text_of(code.content));
  for (const auto& [path, hex] : code.includes) {
    if (std::ranges::count(code.options.links, path) > 0) {
      continue;
    }
    if (fs::path(path).has_root_path() || *fs::path(path).lexically_normal().begin() == "..") {
      throw std::runtime_error(
          fmt::format("{} includes {}, which must be in its folder or below", code.file_name, path));
    }
    design.headers.push_back({path, text_of(hex)});
  }
  return design;
}

}  // namespace mulbench::fpga_sim
