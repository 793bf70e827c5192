// Finds and loads plugins. A plugin's file is named after its study.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "engine/json.h"
#include "engine/plugin/abi.h"

namespace mulbench::worker {

class Plugin {
 public:
  explicit Plugin(const std::filesystem::path& file);

  Json reply_to(const Json& request);
  // The same, but a reply that is an error throws std::runtime_error.
  Json call(const Json& request);

 private:
  const mulbench_plugin* entry_;
  std::unique_ptr<void, void (*)(void*)> state_;
};

// The folders of MULBENCH_PLUGIN_PATH, then the user's, then the one beside the program. The first file of a
// name wins.
class Plugins {
 public:
  explicit Plugins(const std::filesystem::path& program);

  [[nodiscard]] std::vector<std::string> studies() const;
  // Loads it on first use. Throws std::runtime_error with the cause.
  Plugin& get(const std::string& study);

 private:
  std::map<std::string, std::filesystem::path> files_;
  std::map<std::string, Plugin> loaded_;
};

}  // namespace mulbench::worker
