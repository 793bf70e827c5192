#include "engine/sweep/code_reader.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "engine/code_file.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/hex.h"
#include "engine/support/sha256.h"
#include "engine/support/text.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kMaxFileBytes = 4U << 20U;
constexpr size_t kMaxIncludes = 64;

std::string hex_of_text(const std::string& text) {
  return hex_of_bytes(std::vector<uint8_t>(text.begin(), text.end()));
}

// A compiler takes comments in any code page, and a program is no text, so bytes that are not Unicode stay.
std::string read_code(const fs::path& file) {
  std::string bytes = read_bytes(file, kMaxFileBytes);
  std::string text = decoded(bytes, kUtf8);
  return text.find(kUnreadable) == std::string::npos ? text : bytes;
}

// unpack_code() puts the code in folders named _, as deep as its includes go up.
bool was_unpacked_with(const UserCode& code, const fs::path& file) {
  fs::path home = fs::path(code.path).parent_path();
  while (home.filename() == "_") {
    home = home.parent_path();
  }
  return *fs::canonical(file).lexically_relative(home).begin() != "..";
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
          !fs::is_regular_file(file, missing) || (code.imported && !was_unpacked_with(code, file))) {
        continue;
      }
      if (code.includes.size() == kMaxIncludes) {
        throw InputError(fmt::format("{} includes more than {} files", code.file_name, kMaxIncludes));
      }
      const std::string content = read_code(file);
      code.includes[path.string()] = hex_of_text(content);
      read_includes(content, path, code);
    }
  }
}

}  // namespace

bool takes_code_file(const StudyDescription& study, const fs::path& file) {
  return std::ranges::count(study.code_suffixes, file.extension().string()) > 0;
}

UserCode read_user_code(const StudyDescription& study, const fs::path& file, const std::string& symbol,
                        bool imported) {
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
  const std::string text = read_code(file);
  if (text.empty()) {
    throw InputError(fmt::format("{} is empty", file.string()));
  }
  UserCode code{.strategy = strategy_name(file.stem().string()),
                .file_name = file.filename().string(),
                .symbol = symbol,
                .content = hex_of_text(text),
                .path = (fs::canonical(fs::absolute(file).parent_path()) / file.filename()).string(),
                .imported = imported};
  read_includes(text, code.file_name, code);
  code.hash = hash_of(code);
  return code;
}

UserCode read_again(const StudyDescription& study, const UserCode& code) {
  try {
    UserCode fresh = read_user_code(study, code.path, code.symbol, code.imported);
    fresh.trusted = code.trusted;
    fresh.strategy = code.strategy;
    return fresh.file_name == code.file_name ? fresh : code;
  } catch (const std::runtime_error&) {
    return code;
  }
}

std::vector<fs::path> files_of(std::span<const UserCode> code) {
  std::vector<fs::path> files;
  for (const UserCode& each : code) {
    if (!each.path.empty()) {
      files.emplace_back(each.path);
      for (const auto& [name, content] : each.includes) {
        files.push_back(fs::path(each.path).parent_path() / name);
      }
    }
  }
  return files;
}

std::string hash_of(const UserCode& code) {
  std::string hashes = sha256_hex(bytes_from_hex(code.content));
  for (const auto& [name, content] : code.includes) {
    hashes += fmt::format("\n{} {}", sha256_hex(bytes_from_hex(content)), name);
  }
  return code.includes.empty() ? hashes : sha256_hex(hashes);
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

}  // namespace mulbench
