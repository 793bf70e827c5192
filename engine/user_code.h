// A user's own file, run as a strategy. It travels with its sweep, so a run repeats without the file.
#pragma once

#include <map>
#include <string>

namespace mulbench {

struct UserCode {
  std::string strategy;
  std::string file_name;     // without its folder
  std::string symbol = {};   // the function to run; empty for the file's only one
  std::string content = {};  // in hex; empty if it came in an export without source
  // The files that it includes, in hex, by their paths from its folder.
  std::map<std::string, std::string> includes = {};
  std::string path = {};  // where it was read from on this machine, if it was
  std::string hash = {};  // the SHA-256 of the content, or with includes, of the hashes and names of all
  // It may be somebody else's, so its build sees no other file of this user's.
  bool imported = false;
  bool trusted = false;  // the user has agreed to build it, this once: it is never stored

  [[nodiscard]] bool needs_trust() const { return imported && !trusted && !content.empty(); }
  bool operator==(const UserCode&) const = default;
};

}  // namespace mulbench
