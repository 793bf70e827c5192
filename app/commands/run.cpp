// The commands that measure, here or elsewhere: run, resume, reproduce and plan.
#include <algorithm>

#include <fmt/format.h>

#include "app/commands/code_options.h"
#include "app/commands/commands.h"
#include "app/commands/progress_bar.h"
#include "app/lab/text_export.h"
#include "app/system/system.h"
#include "engine/analysis/claims.h"
#include "engine/client/sweep_file.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/import/importer.h"
#include "engine/run/provenance.h"
#include "engine/runner/job_array.h"
#include "engine/runner/runner.h"
#include "engine/suggest.h"
#include "engine/support/shell_word.h"

namespace mulbench {
namespace {

std::string how_to_resume(const Options& options, const Run& run) {
  const auto flag = [](const char* name, const std::string& value) {
    return value.empty() ? "" : fmt::format(" {} {}", name, shell_word(value));
  };
  return fmt::format("`mulbench resume {}{}{}{}` runs the rest.", run.header.id,
                     flag("--db", options.database), flag("--launcher", options.launcher.command),
                     flag("--worker", options.launcher.worker));
}

// Stores the run if it is new, runs its pending points, and says how it went.
ExitStatus execute(Context& context, Run& run) {
  const Options& options = context.options;
  if (!options.keep_directory.empty()) {
    make_folder(options.keep_directory);
  }
  const InterruptWatcher interrupts;
  if (run.header.id == 0) {
    context.store().add_run(run);
  }
  // This machine's cores say nothing of what a launcher can give.
  const int jobs = options.jobs == 0 && !options.launcher.command.empty() ? 1 : options.jobs;
  std::vector<std::string> notes;
  try {
    ProgressBar progress(std::ssize(run.points) - run.tally().pending, std::ssize(run.points));
    run_pending_points(run, context.store(), context.workers,
                       {jobs, Seconds(options.time_limit), options.keep_directory,
                        [&](size_t, const PointResult&) { progress.advance(); }, interrupts.token(),
                        [&](size_t, const std::string& text) { progress.remark(text); }, options.memory_limit,
                        [&](const std::string& note) { notes.push_back(note); }});
  } catch (const InputError& error) {
    print_notes(notes);
    throw InputError(fmt::format("{}.\nRun {}: {}. Once that is put right, {}", error.what(), run.header.id,
                                 run.tally().to_string(), how_to_resume(options, run)));
  }
  const Tally tally = run.tally();
  fmt::print(stderr, "Run {}: {}.\n", run.header.id, tally.to_string());
  print_notes(notes);
  if (const auto count = std::ranges::count_if(
          run.points, [](const PointResult& each) { return each.detail.starts_with(kDisturbed); })) {
    fmt::print(stderr, "Other work disturbed the timing of {} of them. Run those again on an idle machine.\n",
               count);
  }
  print_notes(notes_on_divisions(run));
  if (tally.pending > 0) {
    fmt::print(stderr, "Interrupted. {}\n", how_to_resume(options, run));
    return kInterrupted;
  }
  if (tally.failed > 0) {
    fmt::print(stderr, "`mulbench resume {} --retry` runs the failed points again.\n", run.header.id);
  }
  return tally.wrong + tally.failed > 0 ? kFailure : kSuccess;
}

ExitStatus execute_and_print(Context& context, Run run) {
  const ExitStatus status = execute(context, run);
  context.print(std::move(run));
  return status;
}

Run run_of_sweep(Context& context) {
  const Options& options = context.options;
  Sweep sweep = names_a_file(options.subject)
                    ? read_sweep_file(options.subject, context.catalog(), options.reading.encoding)
                    : Sweep{options.subject};
  if (!options.chart.preset.empty()) {
    sweep.axes.merge(Condition(context.catalog().study(sweep.study).chart(options.chart.preset).sweep));
  }
  const StudyDescription study = complete_sweep(context, sweep);
  sweep.seed = options.seed.value_or(sweep.seed);
  sweep.inputs = options.inputs > 0 ? options.inputs : sweep.inputs;
  sweep.leak_test = options.leak_test > 0 ? options.leak_test : sweep.leak_test;
  for (const auto& [name, values] : sweep.axes) {
    if (!applies(study, sweep, study.axis(name))) {
      fmt::print(stderr, "Note: {} applies to no point of this sweep.\n", name);
    }
  }
  return plan_run(study, sweep);
}

}  // namespace

ExitStatus run_command(Context& context) {
  Run run = run_of_sweep(context);
  if (context.options.output.empty()) {
    return execute_and_print(context, std::move(run));
  }
  kind_of_export(context.options.output);  // which refuses an unknown kind before the time is spent
  check_may_write(context.options.output, context.inputs(run.sweep));
  const ExitStatus status = execute(context, run);
  if (status != kInterrupted) {
    export_runs(context, {context.exported(std::move(run))});
  }
  return status;
}

ExitStatus plan_command(Context& context) {
  const Options& options = context.options;
  if (options.subject.empty() == options.paper.empty()) {
    throw UsageError("plan needs either a sweep file, a study, or --paper PAPER");
  }
  if (!options.paper.empty() && !options.kernels.empty()) {
    throw UsageError(
        "a paper's claims are about its own strategies: give --kernel with a study or a sweep file");
  }
  if (options.parts > 0 && options.output.empty()) {
    throw UsageError("--parts needs -o FOLDER, for the parts and their script");
  }
  Run run;
  if (options.paper.empty()) {
    run = run_of_sweep(context);
  } else {
    const auto [study, paper] = papers_named(context.catalog(), {options.paper}).front();
    run = plan_reproduction(*study, *paper, options.seed.value_or(kDefaultSeed));
    run.sweep.inputs = options.inputs;
  }
  const std::vector<std::filesystem::path> inputs = context.inputs(run.sweep);
  if (!options.output.empty()) {
    check_may_write(options.output, inputs);
  }
  if (!run.sweep.code.empty()) {
    fmt::print(stderr,
               "Note: the plan carries the source of {}, since it is built where it runs. So do the replies "
               "to it.\n",
               fmt::join(names_of(run.sweep.code, &UserCode::file_name), ", "));
  }
  if (options.parts > 0) {
    const JobArray array =
        write_job_array(std::move(run), options.parts, options.launcher.worker_path(), options.output);
    fmt::print(stderr, "Wrote {} part{}. Next:\n  sbatch --wait {}\n  mulbench import {}/*\n", array.parts,
               array.parts == 1 ? "" : "s", shell_word(array.script.string()),
               shell_word(array.results.string()));
    return kSuccess;
  }
  const std::string plan = to_plan(std::move(run));
  options.output.empty() ? write_output(plan) : write_file(options.output, plan, inputs);
  return kSuccess;
}

ExitStatus resume_command(Context& context) {
  Run run = context.named_run();
  const bool retries = context.options.retry && run.tally().failed > 0;
  if (run.tally().pending > 0 || retries) {
    std::ignore = context.catalog().study(run.study.id);  // without its plugin every point would fail
  }
  if (retries) {
    context.store().reopen_failed_points(run.header.id);
    run.points = context.store().load_run(run.header.id).points;
  }
  return execute_and_print(context, std::move(run));
}

ExitStatus reproduce_command(Context& context) {
  ExitStatus status = kSuccess;
  Table scorecard = empty_scorecard();
  std::string footnotes;
  // A stored run is judged by the claims that it carries, so it needs no plugin.
  const std::optional<Run> stored =
      context.options.subject.empty() ? std::nullopt : std::optional(context.named_run());
  const Catalog catalog = stored ? Catalog{{stored->study}, {}} : context.catalog();
  for (const std::string& id : context.options.arguments) {
    if (stored && stored->study.literature.find_paper(id) == nullptr) {
      throw UsageError(
          fmt::format("run {} is of {}, which has no paper '{}'", stored->header.id, stored->study.id, id));
    }
  }
  for (const auto& [study, paper] : papers_named(catalog, context.options.arguments)) {
    Run run =
        stored ? *stored : plan_reproduction(*study, *paper, context.options.seed.value_or(kDefaultSeed));
    run.sweep.inputs = stored ? run.sweep.inputs : context.options.inputs;
    status = stored ? status : std::max(status, execute(context, run));
    add_to_scorecard(scorecard, *paper, run);
    footnotes += fmt::format("\n{}: {}\n", paper->id, paper->citation);
    for (const std::string& erratum : paper->errata) {
      footnotes += fmt::format("  - {}\n", erratum);
    }
    if (status == kInterrupted) {
      break;
    }
  }
  context.print(scorecard);
  fmt::print(stderr, "{}", footnotes);
  return status;
}

}  // namespace mulbench
