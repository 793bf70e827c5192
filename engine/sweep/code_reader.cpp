#include "engine/sweep/code_reader.h"

#include <algorithm>
#include <functional>
#include <sstream>

#include <fmt/format.h>

#include "engine/code_file.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/hex.h"
#include "engine/support/lists.h"
#include "engine/support/sha256.h"
#include "engine/support/text.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kMaxFileBytes = 4U << 20U;
constexpr size_t kMaxIncludes = 512;
constexpr size_t kMaxTotalBytes = 16U << 20U;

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

// Follows includes as the compiler would, but takes both sides of an #if. All names are paths from the code's
// folder. One that is not there may be the compiler's own.
class Gatherer {
 public:
  explicit Gatherer(UserCode& code) : code_(code), home_(fs::path(code.path).parent_path()) {
    for (const std::string& define : code.options.defines) {
      const size_t equals = std::min(define.find('='), define.size() - 1);
      remember_macro(define.substr(0, equals), define.substr(equals + 1));
    }
  }

  void scan(const std::string& text, const fs::path& name) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      if (const size_t at = line.find("define"); at != std::string::npos) {
        std::string macro;
        std::string value;
        std::getline(std::istringstream(line.substr(at)) >> macro >> macro, value);
        remember_macro(macro, value);
      }
      const Inclusion inclusion = inclusion_in(line);
      for (const Inclusion& each :
           inclusion.kind == Inclusion::Macro ? macros_[inclusion.name] : std::vector{inclusion}) {
        follow(each, name.parent_path());
      }
    }
  }

  // Whether the file is now among the code's.
  bool add(const fs::path& name, bool binary) {
    const fs::path file = home_ / name;
    if (name == code_.file_name || code_.includes.contains(name.generic_string())) {
      return true;
    }
    if (std::error_code missing;
        !fs::is_regular_file(file, missing) || (code_.imported && !was_unpacked_with(code_, file))) {
      return false;
    }
    const std::string content = binary ? read_bytes(file, kMaxFileBytes) : read_code(file);
    total_bytes_ += content.size();
    if (code_.includes.size() == kMaxIncludes || total_bytes_ > kMaxTotalBytes) {
      throw InputError(fmt::format("{} includes more than {} files or {} MiB", code_.file_name, kMaxIncludes,
                                   kMaxTotalBytes >> 20U));
    }
    code_.includes[name.generic_string()] = hex_of_text(content);
    if (!binary) {
      scan(content, name);
    }
    return true;
  }

 private:
  void remember_macro(const std::string& name, const std::string& value) {
    if (const Inclusion named = inclusion_in("#include " + value);
        named.kind == Inclusion::Quoted || named.kind == Inclusion::Angled) {
      macros_[name].push_back(named);
    }
  }

  // The preprocessor looks beside the including file, and the assembler beside the first.
  void follow(const Inclusion& inclusion, const fs::path& beside) {
    if (inclusion.name.empty() || fs::path(inclusion.name).has_root_path()) {
      return;
    }
    std::vector<fs::path> folders(code_.options.include_folders.begin(), code_.options.include_folders.end());
    if (inclusion.kind != Inclusion::Angled) {
      folders.insert(folders.begin(), {beside, fs::path()});
    }
    for (const fs::path& folder : folders) {
      add((folder / inclusion.name).lexically_normal(), inclusion.kind == Inclusion::Binary);
    }
  }

  UserCode& code_;
  fs::path home_;
  std::map<std::string, std::vector<Inclusion>> macros_;  // those that name a file
  size_t total_bytes_ = 0;
};

void gather_files(UserCode& code, const std::string& text) {
  const fs::path home = fs::path(code.path).parent_path();
  for (const std::string& folder : code.options.include_folders) {
    if (std::error_code missing; !code.imported && !fs::is_directory(home / folder, missing)) {
      throw InputError(fmt::format("{} is not a folder", (home / folder).lexically_normal().string()));
    }
  }
  std::erase(code.options.links, code.file_name);  // as `--link *.c` would name it
  Gatherer gatherer(code);
  gatherer.scan(text, code.file_name);
  for (const fs::path link : code.options.links) {
    if (!gatherer.add(link, link.extension() == ".o" || link.extension() == ".a")) {
      throw InputError(fmt::format("cannot link {}: there is no such file{}",
                                   (home / link).lexically_normal().string(),
                                   code.imported ? " among those that came with the code" : ""));
    }
  }
}

CodeOptions with_paths(CodeOptions options, const std::function<fs::path(const fs::path&)>& change) {
  for (std::vector<std::string>* paths : {&options.include_folders, &options.links}) {
    std::vector<std::string> changed;
    for (const std::string& path : *paths) {
      add_once(changed, change(path).generic_string());
    }
    *paths = changed;
  }
  return options;
}

}  // namespace

bool takes_code_file(const StudyDescription& study, const fs::path& file) {
  return std::ranges::count(study.code_suffixes, file.extension().string()) > 0;
}

UserCode read_user_code(const StudyDescription& study, const fs::path& file, const std::string& symbol,
                        bool imported, const CodeOptions& options) {
  check_options(options);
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
                .imported = imported,
                .options = options};
  gather_files(code, text);
  code.hash = hash_of(code);
  return code;
}

CodeOptions seen_from_code(CodeOptions options, const fs::path& base, const fs::path& code_file) {
  return with_paths(std::move(options), [&](const fs::path& path) {
    return fs::proximate(fs::absolute(base / path), fs::absolute(code_file).parent_path());
  });
}

CodeOptions seen_from(const fs::path& base, CodeOptions options, const fs::path& code_file) {
  return with_paths(std::move(options), [&](const fs::path& path) {
    const fs::path whole = (code_file.parent_path() / path).lexically_normal();
    return base.empty() ? whole : whole.lexically_proximate(base);
  });
}

UserCode read_again(const StudyDescription& study, const UserCode& code) {
  // A build without a linked file that is gone says what it lacks, where the stored text would hide an edit.
  CodeOptions options = code.options;
  const auto is_gone = [&](const std::string& name) {
    std::error_code missing;
    return !fs::exists(fs::path(code.path).parent_path() / name, missing);
  };
  std::erase_if(options.links, is_gone);
  std::erase_if(options.include_folders, is_gone);
  try {
    UserCode fresh = read_user_code(study, code.path, code.symbol, code.imported, options);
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
  const auto& [defines, folders, links, optimisation, arguments] = code.options;
  if (code.options != CodeOptions{}) {
    hashes += fmt::format("\n-D{}\n-I{}\n-l{}\n-O{}\n{}", fmt::join(defines, "\n"), fmt::join(folders, "\n"),
                          fmt::join(links, "\n"), optimisation, arguments);
  }
  return hashes.find('\n') == std::string::npos ? hashes : sha256_hex(hashes);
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
