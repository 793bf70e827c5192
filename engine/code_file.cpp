#include "engine/code_file.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/hex.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kMaxFileBytes = 4U << 20U;
constexpr size_t kMaxIncludes = 64;

std::string hex_of_text(const std::string& text) {
  return hex_of_bytes(std::vector<uint8_t>(text.begin(), text.end()));
}

void write_hex(const fs::path& file, const std::string& hex) {
  const std::vector<uint8_t> bytes = bytes_from_hex(hex);
  std::error_code reported_by_the_write;
  fs::create_directories(file.parent_path(), reported_by_the_write);
  write_file(file, std::string(bytes.begin(), bytes.end()));
}

// `name` is the path of `text` from the code's folder. A name that is not there may be the compiler's own.
void read_includes(const std::string& text, const fs::path& name, UserCode& code) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const fs::path included = included_name(line);
    if (included.empty() || included.is_absolute()) {
      continue;
    }
    // The preprocessor looks beside the including file, and the assembler beside the first.
    for (const fs::path& path :
         {(name.parent_path() / included).lexically_normal(), included.lexically_normal()}) {
      const fs::path file = fs::path(code.path).parent_path() / path;
      std::error_code missing;
      if (path == code.file_name || code.includes.contains(path.string()) ||
          !fs::is_regular_file(file, missing)) {
        continue;
      }
      if (code.includes.size() == kMaxIncludes) {
        throw InputError(fmt::format("{} includes more than {} files", code.file_name, kMaxIncludes));
      }
      const std::string content = read_text_file(file, kMaxFileBytes);
      code.includes[path.string()] = hex_of_text(content);
      read_includes(content, path, code);
    }
  }
}

}  // namespace

bool takes_code_file(const StudyDescription& study, const fs::path& file) {
  return std::ranges::count(study.code_suffixes, file.extension().string()) > 0;
}

UserCode read_user_code(const StudyDescription& study, const fs::path& file, const std::string& symbol) {
  if (study.code_suffixes.empty()) {
    throw InputError(fmt::format("{} does not run your own code", study.id));
  }
  if (!takes_code_file(study, file)) {
    throw InputError(fmt::format("{}: {} takes files that end in {}", file.string(), study.id,
                                 fmt::join(study.code_suffixes, ", ")));
  }
  if (std::error_code missing; fs::exists(file, missing) && !fs::is_regular_file(file, missing)) {
    throw InputError(fmt::format("{} is not a plain file", file.string()));
  }
  const std::string text = read_text_file(file, kMaxFileBytes);
  if (text.empty()) {
    throw InputError(fmt::format("{} is empty", file.string()));
  }
  UserCode code{.strategy = strategy_name(file.stem().string()),
                .file_name = file.filename().string(),
                .symbol = symbol,
                .content = hex_of_text(text),
                .path = (fs::canonical(fs::absolute(file).parent_path()) / file.filename()).string()};
  read_includes(text, code.file_name, code);
  return code;
}

UserCode read_again(const StudyDescription& study, const UserCode& code) {
  try {
    UserCode fresh = read_user_code(study, code.path, code.symbol);
    fresh.strategy = code.strategy;
    return fresh.file_name == code.file_name ? fresh : code;
  } catch (const std::runtime_error&) {
    return code;
  }
}

std::string strategy_name(std::string_view text) {
  std::string name;
  for (const unsigned char letter : text) {
    if (letter >= 0x80 || std::isalnum(letter) != 0 || letter == '_' || (letter == '.' && !name.empty())) {
      name += static_cast<char>(letter);
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  name.erase(name.find_last_not_of('-') + 1);
  return name.empty() ? "kernel" : name;
}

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
