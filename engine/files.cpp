#include "engine/files.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <random>

#include <fmt/core.h>

#include "engine/errors.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

std::string last_error() {
  return std::generic_category().message(errno);
}

bool write_directly(const fs::path& file, std::string_view contents) {
  std::ofstream stream(file, std::ios::binary);
  stream << contents;
  stream.close();
  return stream.good();
}

// A file that does not exist yet is known by its name.
bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code error;
  if (fs::equivalent(first, second, error)) {
    return true;
  }
  const fs::path name = fs::weakly_canonical(fs::absolute(first, error), error);
  return !name.empty() && name == fs::weakly_canonical(fs::absolute(second, error), error);
}

// From SQLite's file format: how a database, its write-ahead log and its rollback journal start.
bool starts_as_sqlite(const fs::path& file) {
  std::string start(16, ' ');
  if (std::error_code missing; fs::is_regular_file(file, missing)) {
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  }
  return start.starts_with("SQLite format 3") || start.starts_with("\x37\x7f\x06") ||
         start.starts_with("\xd9\xd5\x05\xf9");
}

bool is_part_of_a_database(const fs::path& file) {
  std::error_code error;
  const std::string name = fs::weakly_canonical(fs::absolute(file, error), error).string();
  const bool is_companion = name.ends_with("-wal") || name.ends_with("-shm") || name.ends_with("-journal");
  return starts_as_sqlite(file) || (is_companion && starts_as_sqlite(name.substr(0, name.rfind('-'))));
}

}  // namespace

void check_may_write(const fs::path& file, Inputs inputs) {
  for (const fs::path& input : inputs) {
    if (is_same_file(file, input)) {
      throw UsageError(fmt::format("cannot write {}: it is the database or an input of this command{}",
                                   file.string(), file == input ? "" : ", " + input.string()));
    }
  }
  if (is_part_of_a_database(file)) {
    throw UsageError(fmt::format("cannot write {}: it is a database, or part of one", file.string()));
  }
}

void write_file(const fs::path& file, std::string_view contents, Inputs inputs) {
  check_may_write(file, inputs);
  const auto refuse = [&](const std::string& cause) {
    return InputError(fmt::format("cannot write {}: {}", file.string(), cause));
  };
  std::error_code error;
  // Renaming would replace a device or a pipe, and a link in place of its target.
  if (fs::exists(file, error) && !fs::is_regular_file(file, error)) {
    if (!write_directly(file, contents)) {
      throw refuse(last_error());
    }
    return;
  }
  const fs::path target = fs::exists(file, error) ? fs::canonical(file) : file;
  const fs::path draft = target.parent_path() / fmt::format(".mulbench-{:x}.part", std::random_device()());
  if (write_directly(draft, contents)) {
    if (std::error_code best_effort; fs::exists(target, best_effort)) {  // a private file stays private
      fs::permissions(draft, fs::status(target, best_effort).permissions(), best_effort);
    }
    fs::rename(draft, target, error);
  } else {
    error.assign(errno == 0 ? EIO : errno, std::generic_category());
  }
  if (error) {
    const std::string cause = error.message();
    fs::remove(draft, error);
    throw refuse(cause);
  }
}

std::string read_bytes(const fs::path& file, uintmax_t max_bytes) {
  std::error_code no_size;  // a pipe is measured as it is read
  const uintmax_t size = fs::file_size(file, no_size);
  bool too_large = !no_size && size > max_bytes;
  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  bytes.reserve(too_large || no_size ? 0 : size);
  std::array<char, 1U << 16U> chunk{};
  while (stream && !too_large) {
    const auto count = static_cast<size_t>(stream.read(chunk.data(), chunk.size()).gcount());
    too_large = bytes.size() + count > max_bytes;
    bytes.append(chunk.data(), too_large ? 0 : count);
  }
  if (!stream.is_open() || stream.bad()) {
    throw InputError(fmt::format("cannot read {}: {}", file.string(), last_error()));
  }
  if (too_large) {
    throw InputError(fmt::format("{} is larger than the limit of {} MiB", file.string(), max_bytes >> 20U));
  }
  return bytes;
}

void make_folder(const fs::path& folder) {
  if (std::error_code error; !fs::create_directories(folder, error) && error) {
    throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
  }
}

}  // namespace mulbench
