// One function for each command. Errors are thrown.
#pragma once

#include "app/commands/context.h"

namespace mulbench {

ExitStatus list_command(Context& context);
ExitStatus papers_command(Context& context);
ExitStatus run_command(Context& context);
ExitStatus resume_command(Context& context);
ExitStatus reproduce_command(Context& context);
ExitStatus eval_command(Context& context);
ExitStatus sketch_command(Context& context);
ExitStatus runs_command(Context& context);
ExitStatus show_command(Context& context);
ExitStatus compare_command(Context& context);
ExitStatus label_command(Context& context);
ExitStatus delete_command(Context& context);
ExitStatus restore_command(Context& context);
ExitStatus export_command(Context& context);
ExitStatus plan_command(Context& context);
ExitStatus import_command(Context& context);
ExitStatus lesson_command(Context& context);
ExitStatus salvage_command(Context& context);
ExitStatus doctor_command(Context& context);

struct NamedPaper {
  const StudyDescription* study;
  const Paper* paper;
};

// All of them if there are no ids.
std::vector<NamedPaper> papers_named(const Catalog& catalog, const std::vector<std::string>& ids);
// The figures of the chart that the options name, or of its first. Empty if the command line names no paper.
std::optional<Run> named_published_run(Context& context);

// The run that the command line names, then those of `--with`, as they may be shown to others.
std::vector<Run> named_runs(Context& context);
// The chart of those runs that the options ask for.
ChartSpec chosen_chart(const Context& context, std::span<const Run* const> runs);

// To the file that the options name.
void export_runs(Context& context, const std::vector<Run>& loaded);
// The chart that the options describe.
void export_picture(Context& context, std::span<const Run* const> runs, const std::filesystem::path& file);

// Whether exporting to the file needs Qt Widgets.
bool is_picture(const std::filesystem::path& file);

}  // namespace mulbench
