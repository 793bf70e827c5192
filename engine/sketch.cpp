#include "engine/sketch.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/json.h"
#include "engine/own_strategies.h"

namespace mulbench {

namespace fs = std::filesystem;

fs::path write_sketch(const WorkerFactory& workers, const Sweep& sweep, const Point& point,
                      const fs::path& folder) {
  Json request{{"verb", "sketch"}, {"study", sweep.study}, {"point", encode(point)}, {"seed", sweep.seed}};
  if (const UserCode* code = code_at(sweep.code, point)) {
    request["code"] = encode(*code);
  }
  const Json reply = WorkerClient(workers).ask(request);

  std::error_code error;
  if (!fs::create_directories(folder, error) && error) {
    throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
  }
  // The Arduino tools open only a sketch that has its folder's name.
  fs::path main = folder / (fs::canonical(folder).filename() += ".ino");
  std::map<fs::path, std::string> files;
  for (const auto& [name, text] : reply.at("files").items()) {
    files[name.ends_with(".ino") ? main : folder / fs::path(name).filename()] = text;
  }
  if (!fs::is_empty(folder) &&
      !std::ranges::all_of(files, [](const auto& file) { return fs::exists(file.first); })) {
    throw InputError(fmt::format("{} holds other files. Name a new or empty folder, or an earlier sketch",
                                 folder.string()));
  }
  for (const auto& [file, text] : files) {
    write_file(file, text);
  }
  return main;
}

}  // namespace mulbench
