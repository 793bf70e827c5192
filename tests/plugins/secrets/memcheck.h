// For programs that run under Valgrind, with their secrets marked as undefined.
#pragma once

#include <functional>
#include <iostream>
#include <span>

#include <valgrind/memcheck.h>

namespace mulbench::test {

template <typename Item>
void make_secret(std::span<Item> items) {
  VALGRIND_MAKE_MEM_UNDEFINED(items.data(), items.size_bytes());
}

class SecretRuns {
 public:
  // A run that should leak shows that the marks are followed at all.
  void expect(bool leaks, const std::string& name, const std::function<void()>& run) {
    const auto before = VALGRIND_COUNT_ERRORS;
    run();
    const auto found = VALGRIND_COUNT_ERRORS - before;
    std::cout << name << ": " << found << " branches and addresses depended on a secret\n";
    passed_ = passed_ && leaks == (found > 0);
  }

  [[nodiscard]] int status() const { return passed_ ? 0 : 1; }

 private:
  bool passed_ = true;
};

}  // namespace mulbench::test
