#include "engine/support/generated_files.h"

#include <fstream>

#include <fmt/core.h>

#include "engine/errors.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

// A line for each file that was written: its hash, a space and its name.
constexpr const char* kRecordName = ".mulbench-hashes";
constexpr uintmax_t kMaxFileBytes = 1U << 30U;

// It need only notice an edit. If another library's differs, the file is kept.
std::string hash_of(const std::string& contents) {
  return fmt::format("{:x}-{:x}", contents.size(), std::hash<std::string>()(contents));
}

std::map<std::string, std::string> read_record(const fs::path& folder) {
  std::map<std::string, std::string> hashes;
  std::ifstream record(folder / kRecordName);
  for (std::string hash, name; record >> hash && std::getline(record.ignore(), name);) {
    hashes[name] = hash;
  }
  return hashes;
}

// Empty if the file may not be replaced, whatever it holds.
std::string hash_if_replaceable(const fs::path& file, Inputs inputs) {
  try {
    check_may_write(file, inputs);
    return fs::is_regular_file(fs::symlink_status(file)) ? hash_of(read_bytes(file, kMaxFileBytes)) : "";
  } catch (const std::runtime_error&) {
    return {};
  }
}

}  // namespace

FileSet read_folder(const fs::path& folder) {
  FileSet files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().filename() != kRecordName) {
      files[entry.path().lexically_relative(folder).generic_string()] = read_bytes(entry, kMaxFileBytes);
    }
  }
  return files;
}

std::vector<std::string> save_generated(const fs::path& folder, const FileSet& files, Inputs inputs) {
  std::map<std::string, std::string> written = read_record(folder);
  std::vector<std::string> notes;
  for (const auto& [name, contents] : files) {
    const std::string hash = hash_of(contents);
    const auto is_users = [&](const std::string& each) {
      if (!fs::exists(fs::symlink_status(folder / each))) {
        return false;
      }
      const std::string found = hash_if_replaceable(folder / each, inputs);
      return found.empty() || (found != hash && found != written[each]);
    };
    if (is_users(name) && written[name] == hash) {
      notes.push_back(
          fmt::format("Kept your {}. Ours has not changed since it was written.", (folder / name).string()));
      continue;
    }
    std::string free_name = name;
    while (is_users(free_name)) {
      free_name += ".new";
    }
    make_folder((folder / free_name).parent_path());
    write_file(folder / free_name, contents, inputs);
    written[free_name] = hash;
    if (free_name != name) {
      notes.push_back(fmt::format("Kept your {}, and wrote ours beside it as {}.", (folder / name).string(),
                                  fs::path(free_name).filename().string()));
    }
  }
  std::string record;
  for (const auto& [name, hash] : written) {
    record += hash.empty() ? "" : fmt::format("{} {}\n", hash, name);
  }
  if (!files.empty()) {
    write_file(folder / kRecordName, record, inputs);
  }
  return notes;
}

}  // namespace mulbench
