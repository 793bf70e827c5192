#include "engine/code_file.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/hex.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

void write_hex(const fs::path& file, const std::string& hex) {
  const std::vector<uint8_t> bytes = bytes_from_hex(hex);
  make_folder(file.parent_path());
  write_file(file, std::string(bytes.begin(), bytes.end()));
}

}  // namespace

fs::path unpack_code(const UserCode& code, const fs::path& folder) {
  constexpr ptrdiff_t kMaxDepth = 16;
  const auto require_inside = [](bool inside, const std::string& name) {
    if (!inside) {
      throw InputError(fmt::format("'{:.80}' cannot be the name of a file of code", name));
    }
  };
  const fs::path name = code.file_name;
  require_inside(name == name.filename() && name.has_extension(), code.file_name);

  // The code lies deep enough for its includes from the folders above.
  ptrdiff_t depth = 0;
  for (const auto& [included, content] : code.includes) {
    const fs::path path = fs::path(included).lexically_normal();
    depth = std::max(depth, std::count(path.begin(), path.end(), ".."));
    require_inside(path.is_relative() && depth <= kMaxDepth, included);
  }
  fs::path home;
  for (; depth > 0; --depth) {
    home /= "_";
  }
  for (const auto& [included, content] : code.includes) {
    write_hex(folder / (home / included).lexically_normal(), content);
  }
  // Compilers read a name that starts with @ as a file of options.
  const fs::path main = home / (code.file_name.starts_with('@') ? "_" + code.file_name : code.file_name);
  write_hex(folder / main, code.content);
  return main;
}

std::string included_name(std::string_view line) {
  const auto skip_blanks = [&] { line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size())); };
  const auto take = [&](std::string_view word) {
    skip_blanks();
    const bool found = line.starts_with(word);
    line.remove_prefix(found ? word.size() : 0);
    return found;
  };
  const bool includes = (take("#") || take(".")) && take("include") && take("\"");
  const size_t end = line.find('"');
  return includes && end != std::string_view::npos ? std::string(line.substr(0, end)) : std::string();
}

}  // namespace mulbench
