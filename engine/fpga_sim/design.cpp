#include "engine/fpga_sim/design.h"

#include <array>

#include <fmt/core.h>
#include <openssl/sha.h>

#include "engine/files.h"
#include "engine/hex.h"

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

std::string sha256_hex(std::string_view text) {
  std::array<uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const uint8_t*>(text.data()), text.size(), digest.data());
  return hex_of_bytes(digest);
}

}  // namespace mulbench::fpga_sim
