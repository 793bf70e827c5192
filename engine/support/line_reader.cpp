#include "engine/support/line_reader.h"

#include <array>

#include <fmt/core.h>

#include "engine/errors.h"

namespace mulbench {

bool read_line(std::FILE* stream, std::string& line, const char* what, size_t max_bytes) {
  line.clear();
  std::array<char, 1024> chunk{};
  for (bool ended = false; !ended;) {
    // fgets() gives no length, and a line may hold zero bytes. In a chunk that had none, the last is its own.
    chunk.fill(' ');
    if (std::fgets(chunk.data(), chunk.size(), stream) == nullptr) {
      return !line.empty();
    }
    std::string_view part(chunk.data(), chunk.size());
    part = part.substr(0, part.rfind('\0'));
    ended = part.ends_with('\n');
    line += part.substr(0, part.size() - size_t{ended});
    if (line.size() > max_bytes) {
      throw InputError(fmt::format("{} is longer than the limit of {} MiB", what, max_bytes >> 20U));
    }
  }
  return true;
}

}  // namespace mulbench
