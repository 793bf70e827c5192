// The build puts this before each test on Windows, whose C library has other names for the two.
#pragma once

#include <cstdlib>

inline int setenv(const char* name, const char* value, int overwrite) {
  return overwrite != 0 || std::getenv(name) == nullptr ? _putenv_s(name, value) : 0;
}

inline int unsetenv(const char* name) {
  return _putenv_s(name, "");
}
