// Which of a user's functions is meant.
#pragma once

#include <string>
#include <vector>

namespace mulbench {

// A C++ name is demangled, with its parameters.
std::string readable_name(const std::string& symbol);

// The function `wanted`, which in C++ needs no namespace or parameters if it is the only such one. With no
// name: the only one, or else the first of `likely` that is there. Throws std::invalid_argument, with a
// message that reads on from the file's name and lists those that there are.
std::string pick_function(std::vector<std::string> globals, const std::string& wanted,
                          const std::vector<std::string>& likely);

}  // namespace mulbench
