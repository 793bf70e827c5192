#pragma once

#include <stdexcept>

namespace mulbench {

// The request names something that does not exist or is malformed. Exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A file, an operand or a sweep was refused. Exit status 1.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require_input(bool satisfied, const char* problem) {
  if (!satisfied) {
    throw InputError(problem);
  }
}

}  // namespace mulbench
