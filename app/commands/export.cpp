#include <algorithm>

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/run_export.h"

namespace mulbench {
namespace {

std::string extension_of(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

}  // namespace

bool is_picture(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".png" || extension == ".svg" || extension == ".pdf";
}

ExitStatus export_command(Context& context) {
  const std::filesystem::path file = context.options.output;
  const std::string extension = extension_of(file);
  if (extension != ".csv" && extension != ".json" && !is_picture(file)) {
    throw UsageError(fmt::format("cannot export to {}: the name must end in .csv, .json, .png, .svg or .pdf",
                                 file.string()));
  }
  const Run run = context.named_run();
  if (std::error_code missing; std::filesystem::equivalent(file, context.database_file(), missing)) {
    throw UsageError(file.string() + " is the database itself");
  }
  if (is_picture(file)) {
    export_picture(context, run, file);
  } else {
    write_file(file, extension == ".csv" ? to_csv(long_table(run)) : to_json_document(run));
  }
  fmt::print(stderr, "Wrote {}\n", file.string());
  return kSuccess;
}

}  // namespace mulbench
