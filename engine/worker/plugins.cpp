#include "engine/worker/plugins.h"

#include <sstream>

#include <fmt/core.h>

#include "engine/suggest.h"
#include "engine/worker/system.h"

namespace mulbench::worker {
namespace {

namespace fs = std::filesystem;

constexpr char kPathListSeparator = fs::path::preferred_separator == '/' ? ':' : ';';

const mulbench_plugin* checked_entry(const fs::path& file) {
  const auto function =
      reinterpret_cast<decltype(&mulbench_plugin_entry)>(load_symbol(file, MULBENCH_PLUGIN_ENTRY));
  const mulbench_plugin* entry = function();
  if (const int version = entry == nullptr ? 0 : entry->version; version != MULBENCH_PLUGIN_VERSION) {
    throw std::runtime_error(fmt::format("{} has interface version {}, and this mulbench has version {}",
                                         file.string(), version, MULBENCH_PLUGIN_VERSION));
  }
  return entry;
}

}  // namespace

Plugin::Plugin(const fs::path& file)
    : entry_(checked_entry(file)), state_(entry_->create(), entry_->destroy) {}

Json Plugin::reply_to(const Json& request) {
  const char* text = entry_->call(state_.get(), to_line(request).c_str());
  Json reply;
  try {
    reply = parse_untrusted(text == nullptr ? "" : text);
  } catch (const Json::exception&) {
    reply = nullptr;
  }
  if (!reply.is_object()) {
    throw std::runtime_error("the plugin's reply is not a JSON object");
  }
  return reply;
}

Json Plugin::call(const Json& request) {
  Json reply = reply_to(request);
  if (reply.contains("error")) {
    throw std::runtime_error(reply["error"].get<std::string>());
  }
  return reply;
}

Plugins::Plugins(const fs::path& program) {
  std::vector<fs::path> folders;
  const char* listed = std::getenv("MULBENCH_PLUGIN_PATH");
  std::istringstream list(listed != nullptr ? listed : "");
  for (std::string folder; std::getline(list, folder, kPathListSeparator);) {
    folders.emplace_back(folder);
  }
  if (const fs::path data = user_data_directory(); !data.empty()) {
    folders.push_back(data / "mulbench" / "plugins");
  }
  folders.push_back(program.parent_path().parent_path() / MULBENCH_PLUGIN_FOLDER);
  for (const fs::path& folder : folders) {
    std::error_code no_such_folder;
    for (const fs::path& file : fs::directory_iterator(folder, no_such_folder)) {
      if (file.extension() == MULBENCH_PLUGIN_SUFFIX) {
        files_.emplace(file.stem().string(), file);
      }
    }
  }
}

std::vector<std::string> Plugins::studies() const {
  return names_of(files_, &decltype(files_)::value_type::first);
}

Plugin& Plugins::get(const std::string& study) {
  const auto file = files_.find(study);
  if (file == files_.end()) {
    throw std::runtime_error(unknown_name("study", study, studies()));
  }
  return loaded_.try_emplace(study, file->second).first->second;
}

}  // namespace mulbench::worker
