// The one place where tools are run on a user's code, whatever the target.
#pragma once

#include <functional>
#include <stdexcept>

#include "engine/tool.h"
#include "engine/user_code.h"

namespace mulbench {

class BuildFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The source turned the macros down with #error.
class Declined : public BuildFailure {
 public:
  using BuildFailure::BuildFailure;
};

// A scratch folder with the code and its includes. The tools that build imported code can read only that
// folder and their own files, and can write nowhere else. The system enforces this, so no macro gets round
// it.
class CodeBuild {
 public:
  // Throws InputError for a file name that would lead outside the folder, and UsageError for a bad option.
  explicit CodeBuild(const UserCode& code);

  // False for imported code on a system that cannot confine a program. See kCannotConfine.
  [[nodiscard]] bool can_run_tools() const { return !confined_ || can_confine_tools(); }
  // Names a file or a folder of the toolchain.
  void allow(const std::filesystem::path& path) { toolchain_.push_back(path); }

  struct Outcome {
    int status = 0;
    std::string output;  // with the code's files named as the user knows them, if it `shortens_paths`
  };
  // Runs in folder(). Throws std::runtime_error if the tool cannot start, or takes more than a minute.
  [[nodiscard]] Outcome run(const std::vector<std::string>& command, bool shortens_paths = true) const;

  // The same for a compiler or a linker, whose output it returns. Throws Declined, or BuildFailure with the
  // first of its messages.
  std::string run_to_build(const std::vector<std::string>& command) const;

  // The code's file and those that it links, from folder().
  [[nodiscard]] std::vector<std::filesystem::path> units() const;
  // What a GCC or a Clang needs to compile one of them: its language, and the user's options over
  // `usual_level`. `macros` are NAME=VALUE. Empty for an object or an archive.
  [[nodiscard]] std::vector<std::string> compile_arguments(const std::filesystem::path& unit,
                                                           const char* usual_level,
                                                           const std::vector<std::string>& macros) const;
  // Where the assembler would find a file that the unit names, from folder().
  [[nodiscard]] std::filesystem::path find_included(const std::filesystem::path& unit,
                                                    const std::string& name) const;
  // Lets the tools of imported code read the compiler's own files: its programs, and the folders that it
  // searches for which `is_own` holds.
  void allow_compiler(const std::string& compiler,
                      const std::function<bool(const std::filesystem::path&)>& is_own);
  // Whether any file has the prefix of our macros, without which one build serves every point.
  [[nodiscard]] bool mentions_macros() const { return mentions_macros_; }

  // A file that a tool wrote or that the code names, by its path from folder(). Throws InputError, also if
  // imported code names one outside.
  [[nodiscard]] std::string read(const std::filesystem::path& file) const;

  [[nodiscard]] const std::filesystem::path& folder() const { return scratch_.path(); }
  [[nodiscard]] const std::filesystem::path& source() const { return source_; }  // from folder()

 private:
  ScratchDirectory scratch_;
  std::string file_name_;
  CodeOptions options_;
  std::filesystem::path source_;
  bool mentions_macros_ = false;
  bool confined_;
  std::vector<std::filesystem::path> toolchain_;
};

// The tools run one folder up from this, where none of the user's files can pass for their own configuration.
inline constexpr const char* kSourceFolder = "user-code";

inline constexpr const char* kCannotConfine =
    "imported code is built only where the compiler can be kept from your files, which takes Linux 5.13 or "
    "later "
    "with Landlock. Read the code, and if you accept it give it to --kernel as your own";

}  // namespace mulbench
