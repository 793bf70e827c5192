#include "engine/code_file.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/hex.h"
#include "engine/signature.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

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
  const auto make_room = [&](const std::string& named) {
    const fs::path path = fs::path(named).lexically_normal();
    depth = std::max(depth, std::count(path.begin(), path.end(), ".."));
    require_inside(!path.has_root_path() && depth <= kMaxDepth, named);
  };
  std::ranges::for_each(code.options.include_folders, make_room);
  for (const auto& [included, content] : code.includes) {
    make_room(included);
  }
  for (const std::string& link : code.options.links) {
    require_inside(code.includes.contains(link), link);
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

void check_options(const CodeOptions& options) {
  for (const std::string& define : options.defines) {
    const std::string name = define.substr(0, define.find('='));
    if (name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0 ||
        name.find_first_not_of(kNameLetters) != std::string::npos ||
        define.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
      throw UsageError(fmt::format("'{:.80}' is not a macro: give NAME or NAME=VALUE, on one line", define));
    }
  }
  constexpr std::array<std::string_view, 7> kLevels{"", "0", "1", "2", "3", "s", "g"};
  if (std::ranges::count(kLevels, options.optimisation) == 0) {
    throw UsageError(fmt::format("'{:.80}' is not a level of optimisation. Valid: 0, 1, 2, 3, s, g",
                                 options.optimisation));
  }
  constexpr std::array<std::string_view, 8> kLinkable{".c", ".cpp", ".cc", ".cxx", ".S", ".s", ".o", ".a"};
  for (const fs::path link : options.links) {
    if (std::ranges::count(kLinkable, link.extension().string()) == 0) {
      throw UsageError(fmt::format("{:.80} cannot be linked: its name must end in {}",
                                   link.filename().string(), fmt::join(kLinkable, ", ")));
    }
  }
  if (!options.arguments.empty()) {
    parse_signature(options.arguments);
  }
}

Inclusion inclusion_in(std::string_view line) {
  const size_t length = line.size();
  const auto skip = [&](std::string_view letters) {
    line.remove_prefix(std::min(line.find_first_not_of(letters), line.size()));
  };
  const auto take = [&](std::string_view word) {
    skip(" \t");
    const bool found = line.starts_with(word);
    line.remove_prefix(found ? word.size() : 0);
    return found;
  };
  skip(" \t");
  if (const size_t end = line.find_first_not_of(kNameLetters); end < line.size() && line[end] == ':') {
    line.remove_prefix(end + 1);  // a label
  }
  const size_t start = length - line.size();
  const bool binary = take(".incbin");
  if (!binary && !((take("#") || take(".") || take("`")) && take("include"))) {
    return {};
  }
  const bool angled = take("<");
  if (!angled && !take("\"")) {
    return {Inclusion::Macro, std::string(line.substr(0, line.find_first_not_of(kNameLetters))), start};
  }
  const size_t end = line.find(angled ? '>' : '"');
  if (end == std::string_view::npos) {
    return {};
  }
  const Inclusion::Kind text = angled ? Inclusion::Angled : Inclusion::Quoted;
  return {binary ? Inclusion::Binary : text, std::string(line.substr(0, end)), start};
}

}  // namespace mulbench
