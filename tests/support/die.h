#pragma once

#include <csignal>
#include <cstdlib>

namespace mulbench::test {

inline void die_as_if_killed() {
#ifdef _WIN32
  std::_Exit(static_cast<int>(0xc000013a));  // the status that closing its console gives
#else
  std::raise(SIGKILL);
#endif
}

inline void die_of_bad_access() {
#ifdef _WIN32
  int* volatile nowhere = nullptr;  // raise() would only exit
  *nowhere = 0;
#else
  std::signal(SIGSEGV, SIG_DFL);  // a sanitizer would turn it into an exit status
  std::raise(SIGSEGV);
#endif
}

}  // namespace mulbench::test
