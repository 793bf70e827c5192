// A user's own file, run as a strategy. It travels with its sweep, so a run repeats without the file.
#pragma once

#include <map>
#include <string>

namespace mulbench {

struct UserCode {
  std::string strategy;
  std::string file_name;     // without its folder
  std::string symbol = {};   // the function to run; empty for the file's only one
  std::string content = {};  // in hex
  // The files that it includes, in hex, by their paths from its folder.
  std::map<std::string, std::string> includes = {};
  std::string path = {};  // where it was read from, which may be another machine

  bool operator==(const UserCode&) const = default;
};

}  // namespace mulbench
