#include "engine/fpga_sim/design.h"

#include <fmt/core.h>

#include "engine/files.h"
#include "engine/support/sha256.h"

namespace mulbench::fpga_sim {

std::string Design::hash() const {
  std::string all = top + '\n';
  for (const auto& [name, value] : parameters) {
    all += fmt::format("{}={}\n", name, value);
  }
  for (const SourceFile& source : sources) {
    all += fmt::format("{} {}\n{}", source.name, source.text.size(), source.text);
  }
  return sha256_hex(all);
}

void Design::write_sources(const std::filesystem::path& directory) const {
  for (const SourceFile& source : sources) {
    write_file(directory / source.name, source.text);
  }
}

}  // namespace mulbench::fpga_sim
