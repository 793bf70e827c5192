#pragma once

#include <array>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#ifdef _WIN32
#include "engine/tool.h"
#endif

namespace mulbench::test {

// Returns what a program printed on both streams. Throws std::runtime_error, with that text, if it fails.
#ifdef _WIN32
inline std::string run_tool(std::vector<std::string> words) {
  words[0] = find_program(words[0]).value_or(words[0]).string();
  Tool tool(words, ".");
  if (tool.wait(std::chrono::hours(1)) != 0) {
    throw std::runtime_error(words[0] + " failed:\n" + tool.output());
  }
  return tool.output();
}
#else
inline std::string run_tool(const std::vector<std::string>& words) {
  std::string command = "LC_ALL=C ";
  for (const std::string& word : words) {
    command += '\'';
    for (const char letter : word) {
      command += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    command += "' ";
  }
  FILE* pipe = popen((command + "2>&1").c_str(), "r");
  if (pipe == nullptr) {
    throw std::runtime_error("cannot start " + command);
  }
  std::string output;
  std::array<char, 4096> buffer{};
  while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), pipe)) {
    output.append(buffer.data(), count);
  }
  if (pclose(pipe) != 0) {
    throw std::runtime_error(command + "failed:\n" + output);
  }
  return output;
}
#endif

// On Windows a path does not turn into a string by itself.
inline std::string run_tool(std::initializer_list<std::filesystem::path> words) {
  std::vector<std::string> texts;
  for (const std::filesystem::path& word : words) {
    texts.push_back(word.string());
  }
  return run_tool(texts);
}

}  // namespace mulbench::test
