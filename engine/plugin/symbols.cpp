#include "engine/plugin/symbols.h"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include <cxxabi.h>
#include <fmt/format.h>

namespace mulbench {

namespace {

bool answers_to(const std::string& symbol, const std::string& name) {
  const std::string readable = readable_name(symbol);
  const std::string plain = readable.substr(0, readable.rfind('('));
  return symbol == name || readable == name || plain == name || plain.ends_with("::" + name) ||
         plain.ends_with(" " + name);
}

// A linked program has these too.
bool is_of_the_runtime(const std::string& symbol) {
  constexpr auto kRuntime =
      std::to_array<std::string_view>({"main", "exit", "_exit", "memcpy", "memmove", "memset"});
  return symbol.starts_with("__") || std::ranges::count(kRuntime, symbol) > 0;
}

std::string list_of_functions(std::vector<std::string> symbols) {
  std::ranges::transform(symbols, symbols.begin(), readable_name);
  std::ranges::sort(symbols);
  return fmt::format("{:.400}", fmt::to_string(fmt::join(symbols, ", ")));
}

}  // namespace

std::string readable_name(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr,
      &std::free);
  return text ? text.get() : symbol;
}

std::string pick_function(std::vector<std::string> globals, const std::string& wanted,
                          const std::vector<std::string>& likely) {
  std::erase_if(globals, is_of_the_runtime);
  for (const std::string& name : wanted.empty() ? likely : std::vector{wanted}) {
    std::vector<std::string> found;
    std::ranges::copy_if(globals, std::back_inserter(found),
                         [&](const std::string& each) { return answers_to(each, name); });
    if (found.size() == 1) {
      return found.front();
    }
    if (!found.empty()) {
      throw std::invalid_argument(
          fmt::format("has several functions named {}, so give one in full as its symbol (--symbol): {}",
                      name, list_of_functions(found)));
    }
  }
  if (wanted.empty() && globals.size() == 1) {
    return globals.front();
  }
  if (globals.empty()) {
    throw std::invalid_argument(
        "has no global function. One in assembly needs a line `.global NAME`, one in C must not be static, "
        "and a program must not be stripped");
  }
  throw std::invalid_argument(
      wanted.empty()
          ? "has several functions, so name one as its symbol (--symbol): " + list_of_functions(globals)
          : fmt::format("has no global function '{}'. It has: {}", wanted, list_of_functions(globals)));
}

}  // namespace mulbench
