#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/lab/text_export.h"
#include "engine/files.h"

namespace mulbench {

bool is_picture(const std::filesystem::path& file) {
  const FileKind kind = kind_of_export(file);
  return kind == FileKind::Picture || kind == FileKind::Report;
}

void export_runs(Context& context, const std::vector<Run>& loaded) {
  const std::filesystem::path file = context.options.output;
  const FileKind kind = kind_of_export(file);
  std::vector<const Run*> runs;
  runs.reserve(loaded.size());
  for (const Run& run : loaded) {
    runs.push_back(&run);
  }
  if (kind == FileKind::Picture) {
    export_picture(context, runs, file);
  } else {
    const ChartSpec spec = kind == FileKind::Data ? ChartSpec{} : chosen_chart(context, runs);
    write_file(file, exported_text(file, runs, spec, context.graphics.export_chart,
                                   context.options.chart.picture.grey));
  }
  fmt::print(stderr, "Wrote {}\n", file.string());
}

ExitStatus export_command(Context& context) {
  kind_of_export(context.options.output);
  export_runs(context, named_runs(context));
  return kSuccess;
}

}  // namespace mulbench
