#include "tests/fuzz/properties.h"

#include <array>

#include "engine/analysis/claims.h"
#include "engine/chart/chart_data.h"
#include "engine/import/importer.h"
#include "engine/report/report.h"
#include "engine/report/summary.h"
#include "engine/run/run_export.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/samples.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::fuzz {
namespace {

void check_chart(const Run& run, const ChartPreset* preset) {
  const std::array runs{&run};
  try {
    const ChartSpec spec = preset == nullptr ? default_chart(run) : chart_of(run, *preset);
    const Summary summary = summarise_chart(runs, build_chart(run, spec), spec);
    require(!to_markdown(summary).empty() && !to_latex(summary).empty(), "a chart has a table");
    if (preset == nullptr) {
      to_html_report(runs, spec, [](const ChartData&, const ChartSpec&) { return "<svg></svg>"; });
    }
  } catch (const InputError&) {
    return;  // there is nothing to show, or too much
  } catch (const UsageError&) {
    return;
  }
}

Imported import(const ImportFile& file, Store& store) {
  return import_files({&file, 1}, store, {sample_catalog});
}

class ScriptedWorker : public WorkerProcess {
 public:
  explicit ScriptedWorker(std::shared_ptr<std::istringstream> lines) : lines_(std::move(lines)) {}

  void write_line(const std::string& /*line*/) override {}

  std::optional<std::string> read_line(std::chrono::milliseconds /*patience*/) override {
    std::string line;
    if (!std::getline(*lines_, line)) {
      throw WorkerLost("the worker has no more to say");
    }
    return line;
  }

 private:
  std::shared_ptr<std::istringstream> lines_;
};

// A new database takes far longer than most inputs, so one serves until something is stored in it.
struct Site {
  test::TemporaryDirectory folder;
  Store store{folder / "runs.db"};
};

}  // namespace

void check_usable(const Run& run) {
  require(to_csv(long_table(run)).starts_with("run,study,"), "the CSV has its header");
  to_text(wide_table(run, true));
  for (const Claim& claim : run.study.literature.claims) {
    judge(claim, run);
  }
  check_chart(run, nullptr);
  for (const ChartPreset& preset : run.study.charts) {
    check_chart(run, &preset);
  }
}

void check_import(const std::string& bytes, ImportFile settings) {
  static std::optional<Site> site(std::in_place);
  settings.path = site->folder.write("input", bytes);
  Imported first;
  try {
    first = import(settings, site->store);
  } catch (const InputError& refusal) {
    require(std::string_view(refusal.what()).starts_with(settings.path.string()), "a refusal names the file");
    require(site->store.runs().empty(), "a refused file stores nothing");
    return;
  }
  for (const ImportedRun& again : import(settings, site->store).runs) {
    require(again.added == 0, "importing twice adds nothing");
  }
  require(site->store.runs().size() == first.runs.size(), "importing twice adds no run");
  for (const ImportedRun& imported : first.runs) {
    const Run run = site->store.load_run(imported.id);
    check_usable(run);
    site->store.delete_run(imported.id);
    const Imported back = import({site->folder.write("export", to_json_document(run))}, site->store);
    require(site->store.load_run(back.runs.at(0).id).points == run.points, "JSON loses nothing");
  }
  site.emplace();
}

WorkerFactory workers_that_say(const std::string& lines) {
  return [stream = std::make_shared<std::istringstream>(lines)] {
    return std::make_unique<ScriptedWorker>(stream);
  };
}

}  // namespace mulbench::fuzz
