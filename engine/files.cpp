#include "engine/files.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <random>

#include <fmt/core.h>

#include "engine/errors.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

std::string last_error() {
  return std::generic_category().message(errno);
}

bool write_directly(const fs::path& file, std::string_view contents) {
  std::ofstream stream(file, std::ios::binary);
  stream << contents;
  stream.close();
  return stream.good();
}

void append_utf8(uint32_t code, std::string& text) {
  constexpr std::array<uint32_t, 4> kLeadBits{0, 0xc0, 0xe0, 0xf0};
  const int trailing = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
  text += static_cast<char>(kLeadBits[trailing] | code >> (6 * trailing));
  for (int byte = trailing - 1; byte >= 0; --byte) {
    text += static_cast<char>(0x80 | ((code >> (6 * byte)) & 0x3f));
  }
}

// Windows PowerShell saves redirected text as UTF-16.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](size_t at) -> uint32_t {
    return static_cast<uint8_t>(bytes[at + int{big_endian}]) |
           static_cast<uint8_t>(bytes[at + int{!big_endian}]) << 8U;
  };
  std::string text;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    uint32_t code = unit(at);
    if (code >> 10U == 0x36 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
    }
    append_utf8(code, text);
  }
  return text;
}

}  // namespace

void write_file(const fs::path& file, std::string_view contents) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(fmt::format("cannot write {}: {}", file.string(), cause));
  };
  std::error_code error;
  // Renaming would replace a device or a pipe, and a link in place of its target.
  if (fs::exists(file, error) && !fs::is_regular_file(file, error)) {
    if (!write_directly(file, contents)) {
      throw refuse(last_error());
    }
    return;
  }
  const fs::path target = fs::exists(file, error) ? fs::canonical(file) : file;
  const fs::path draft = target.parent_path() / fmt::format(".mulbench-{:x}.part", std::random_device()());
  if (write_directly(draft, contents)) {
    if (std::error_code best_effort; fs::exists(target, best_effort)) {  // a private file stays private
      fs::permissions(draft, fs::status(target, best_effort).permissions(), best_effort);
    }
    fs::rename(draft, target, error);
  } else {
    error.assign(errno == 0 ? EIO : errno, std::generic_category());
  }
  if (error) {
    const std::string cause = error.message();
    fs::remove(draft, error);
    throw refuse(cause);
  }
}

std::string read_bytes(const fs::path& file, uintmax_t max_bytes) {
  std::error_code no_size;  // a pipe is measured as it is read
  const uintmax_t size = fs::file_size(file, no_size);
  bool too_large = !no_size && size > max_bytes;
  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  bytes.reserve(too_large || no_size ? 0 : size);
  std::array<char, 1U << 16U> chunk{};
  while (stream && !too_large) {
    const auto count = static_cast<size_t>(stream.read(chunk.data(), chunk.size()).gcount());
    too_large = bytes.size() + count > max_bytes;
    bytes.append(chunk.data(), too_large ? 0 : count);
  }
  if (!stream.is_open() || stream.bad()) {
    throw InputError(fmt::format("cannot read {}: {}", file.string(), last_error()));
  }
  if (too_large) {
    throw InputError(fmt::format("{} is larger than the limit of {} MB", file.string(), max_bytes >> 20U));
  }
  return bytes;
}

std::string read_text_file(const fs::path& file, uintmax_t max_bytes) {
  const std::string bytes = read_bytes(file, max_bytes);
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xfe');
  }
  return bytes.starts_with("\xef\xbb\xbf") ? bytes.substr(3) : bytes;
}

}  // namespace mulbench
