// The one place where tools are run on a user's code, whatever the target.
#pragma once

#include <stdexcept>

#include "engine/tool.h"
#include "engine/user_code.h"

namespace mulbench {

// A scratch folder with the code and its includes. The tools that build imported code can read only that
// folder and their own files, and can write nowhere else. The system enforces this, so no macro gets round
// it.
class CodeBuild {
 public:
  // Throws InputError for a file name that would lead outside the folder.
  explicit CodeBuild(const UserCode& code);

  // False for imported code on a system that cannot confine a program. See kCannotConfine.
  [[nodiscard]] bool can_run_tools() const { return !confined_ || can_confine_tools(); }
  // Names a file or a folder of the toolchain.
  void allow(const std::filesystem::path& path) { toolchain_.push_back(path); }

  struct Outcome {
    int status = 0;
    std::string output;  // with the code's files named as the user knows them
  };
  // Runs in folder(). Throws std::runtime_error if the tool cannot start, or takes more than a minute.
  [[nodiscard]] Outcome run(const std::vector<std::string>& command) const;

  // A file that a tool wrote or that the code names, by its path from folder(). Throws InputError, also if
  // imported code names one outside.
  [[nodiscard]] std::string read(const std::filesystem::path& file) const;

  [[nodiscard]] const std::filesystem::path& folder() const { return scratch_.path(); }
  [[nodiscard]] const std::filesystem::path& source() const { return source_; }  // from folder()

 private:
  ScratchDirectory scratch_;
  std::string file_name_;
  std::filesystem::path source_;
  bool confined_;
  std::vector<std::filesystem::path> toolchain_;
};

inline constexpr const char* kCannotConfine =
    "imported code is built only where the compiler can be kept from your files, which takes Linux 5.13 or "
    "later "
    "with Landlock. Read the code, and if you accept it give it to --kernel as your own";

}  // namespace mulbench
