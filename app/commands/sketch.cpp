#include "engine/client/sketch.h"

#include <fmt/core.h>

#include "app/commands/code_options.h"
#include "app/commands/commands.h"
#include "engine/errors.h"

namespace mulbench {

ExitStatus sketch_command(Context& context) {
  const auto [sweep, named] = named_point(context, "sketch");
  const StudyDescription& study = context.catalog().study(sweep.study);
  const Point point = with_defaults(study, named);
  if (!point.contains(study.size_axis) && holds(study.axis(study.size_axis).applies_when, point)) {
    throw UsageError(fmt::format("a sketch measures one point, so it needs {}=VALUE", study.size_axis));
  }
  const auto [file, notes] = write_sketch(context.workers, sweep, point, context.options.output);
  fmt::print(stderr,
             "Wrote {} for {}.\nUpload it, save what the serial monitor prints, and give that to `mulbench "
             "import`.\n",
             file.string(), study.arguments_for(point));
  print_notes(notes);
  return kSuccess;
}

}  // namespace mulbench
