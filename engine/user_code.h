// A user's own file, run as a strategy. It travels with its sweep, so a run repeats without the file.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace mulbench {

// How the code is built and called. None is a free-form option: check_options() holds each to its form.
struct CodeOptions {
  std::vector<std::string> defines = {};  // NAME or NAME=VALUE
  // Both are paths from the code's folder.
  std::vector<std::string> include_folders = {};
  std::vector<std::string> links = {};
  std::string optimisation = {};  // what follows -O; empty for the target's usual level
  std::string arguments = {};     // as "result,a,bytes"; empty for the study's usual ones

  bool operator==(const CodeOptions&) const = default;
};

struct UserCode {
  std::string strategy;      // its name on the axis that it joins
  std::string file_name;     // without its folder
  std::string symbol = {};   // the function to run; empty for the file's only one
  std::string content = {};  // in hex; empty if it came in an export without source
  // The files that it includes or links, in hex, by their paths from its folder.
  std::map<std::string, std::string> includes = {};
  std::string path = {};  // where it was read from on this machine, if it was
  std::string hash = {};  // the SHA-256 of the content, or of the hashes and names of all, and the options
  // It may be somebody else's, so its build sees no other file of this user's.
  bool imported = false;
  bool trusted = false;  // the user has agreed to build it, this once: it is never stored
  CodeOptions options = {};

  [[nodiscard]] bool needs_trust() const { return imported && !trusted && !content.empty(); }
  bool operator==(const UserCode&) const = default;
};

}  // namespace mulbench
