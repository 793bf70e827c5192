#include "engine/gpu/source.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include <fmt/core.h>

#include "engine/code_file.h"
#include "engine/errors.h"
#include "engine/hex.h"

namespace mulbench::gpu {

namespace {

namespace fs = std::filesystem;

std::string definition_of(std::string macro) {
  const size_t equals = macro.find('=');
  return "#define " + (equals == std::string::npos ? macro + " 1" : macro.replace(equals, 1, " ")) + '\n';
}

std::string line_mark(int line, std::string file) {
  std::ranges::replace_if(
      file, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; }, '_');
  return fmt::format("#line {} \"{}\"\n", line, file);
}

class Inliner {
 public:
  explicit Inliner(const UserCode& code) : code_(code) {}

  // `file` is from the code's folder. One that is already being read is left out, as its guard would have it.
  void add(const fs::path& file, const std::string& hex) {
    const std::vector<uint8_t> bytes = bytes_from_hex(hex);
    std::string content(bytes.begin(), bytes.end());
    std::istringstream lines(content.substr(content.starts_with("\xef\xbb\xbf") ? 3 : 0));
    left_out_.push_back(file);
    bool is_once = false;
    text += line_mark(1, file.generic_string());
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      ++number;
      const auto included = find(file, line);
      if (line.starts_with("#pragma once")) {
        is_once = true;
        text += '\n';
      } else if (included == code_.includes.end()) {
        text += line + '\n';
      } else {
        if (std::ranges::count(left_out_, fs::path(included->first)) == 0) {
          add(included->first, included->second);
        }
        text += line_mark(number + 1, file.generic_string());
      }
      if (text.size() > kMostBytes) {
        throw InputError(
            fmt::format("{} is over {} MiB with its includes in place", code_.file_name, kMostBytes >> 20U));
      }
    }
    if (!is_once) {
      std::erase(left_out_, file);
    }
  }

  std::string text;

 private:
  static constexpr size_t kMostBytes = 32U << 20U;

  [[nodiscard]] std::map<std::string, std::string>::const_iterator find(const fs::path& file,
                                                                        const std::string& line) const {
    auto found = code_.includes.end();
    if (const Inclusion inclusion = inclusion_in(line); !inclusion.name.empty()) {
      found = code_.includes.find((file.parent_path() / inclusion.name).lexically_normal().generic_string());
      for (const std::string& folder : code_.options.include_folders) {
        found = found != code_.includes.end()
                    ? found
                    : code_.includes.find(
                          (fs::path(folder) / inclusion.name).lexically_normal().generic_string());
      }
    }
    return found;
  }

  const UserCode& code_;
  std::vector<fs::path> left_out_;
};

}  // namespace

std::string whole_source(std::string_view macros, const UserCode* code, std::string_view ours) {
  std::string text;
  std::istringstream words{std::string(macros)};
  for (std::string macro; words >> macro;) {
    text += definition_of(macro);
  }
  if (code == nullptr) {
    return text + std::string(ours);
  }
  check_options(code->options);
  for (const std::string& macro : code->options.defines) {
    text += definition_of(macro);
  }
  Inliner inliner(*code);
  inliner.add(code->file_name, code->content);
  return text + inliner.text + '\n' + line_mark(1, "mulbench's kernel") + std::string(ours);
}

}  // namespace mulbench::gpu
