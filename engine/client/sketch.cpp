#include "engine/client/sketch.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/client/code_inspection.h"
#include "engine/errors.h"
#include "engine/json.h"
#include "engine/support/generated_files.h"
#include "engine/sweep/code_reader.h"

namespace mulbench {

namespace fs = std::filesystem;

WrittenSketch write_sketch(const WorkerFactory& workers, const Sweep& sweep, const Point& point,
                           const fs::path& folder) {
  Json request{{"verb", "sketch"}, {"study", sweep.study}, {"point", encode(point)}, {"seed", sweep.seed}};
  if (const UserCode* code = code_at(sweep.code, point)) {
    request["code"] = code_to_build(*code);
  }
  const Json reply = WorkerClient(workers).ask(request);

  make_folder(folder);
  // The Arduino tools open only a sketch that has its folder's name.
  const std::string main = fs::canonical(folder).filename().string() + ".ino";
  FileSet files;
  for (const auto& [name, text] : reply.at("files").items()) {
    files[name.ends_with(".ino") ? main : fs::path(name).filename().string()] = text;
  }
  if (!fs::is_empty(folder) &&
      !std::ranges::all_of(files, [&](const auto& file) { return fs::exists(folder / file.first); })) {
    throw InputError(fmt::format("{} holds other files. Name a new or empty folder, or an earlier sketch",
                                 folder.string()));
  }
  return {folder / main, save_generated(folder, files, files_of(sweep.code))};
}

}  // namespace mulbench
