#include <algorithm>

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "engine/analysis/paper_charts.h"
#include "engine/errors.h"
#include "engine/suggest.h"

namespace mulbench {

std::vector<NamedPaper> papers_named(const Catalog& catalog, const std::vector<std::string>& ids) {
  std::vector<NamedPaper> chosen;
  std::vector<std::string> valid;
  for (const StudyDescription& study : catalog.studies) {
    for (const Paper& paper : study.literature.papers) {
      valid.push_back(paper.id);
      if (ids.empty() || std::ranges::count(ids, paper.id) > 0) {
        chosen.push_back({&study, &paper});
      }
    }
  }
  for (const std::string& id : ids) {
    if (std::ranges::count(valid, id) == 0) {
      throw UsageError(unknown_name("paper", id, valid));
    }
  }
  if (chosen.empty()) {
    throw InputError("no study with a paper is installed: see `mulbench doctor`");
  }
  return chosen;
}

ExitStatus papers_command(Context& context) {
  Table figures = empty_figure_table();
  for (const auto& [study, paper] : papers_named(context.catalog(), context.options.arguments)) {
    add_figures(figures, *study, *paper);
    fmt::print(stderr, "{}: {}\n{}\n\n", paper->id, paper->citation, paper->summary);
  }
  context.print(figures);
  return kSuccess;
}

// An id, a UUID and `last` name a run, and need no plugin.
std::optional<Run> named_published_run(Context& context) {
  const std::string& id = context.options.subject;
  if (id == "last" || id.find_first_not_of("0123456789abcdefABCDEF-") == std::string::npos) {
    return std::nullopt;
  }
  const Catalog catalog = load_catalog(context.workers);
  for (const StudyDescription& study : catalog.studies) {
    if (const Paper* paper = study.literature.find_paper(id)) {
      const std::string& wanted = context.options.chart.preset;
      std::vector<std::string> names;
      for (Run& run : published_runs(study, *paper)) {
        if (wanted.empty() || wanted == run.study.charts.front().name) {
          return std::move(run);
        }
        names.push_back(run.study.charts.front().name);
      }
      throw UsageError(unknown_name("chart", wanted, names));
    }
  }
  return std::nullopt;
}

}  // namespace mulbench
