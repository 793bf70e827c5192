// Times the window over a store of 100,000 points, which are copies of real results under made-up sizes.
#include <algorithm>

#include <fmt/core.h>

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QElapsedTimer>
#include <QSettings>
#include <QTemporaryDir>

#include "app/ui/explore/run_view.h"
#include "app/ui/window/main_window.h"
#include "app/workers/worker_process.h"
#include "engine/runner/runner.h"
#include "engine/support/statistics.h"

namespace mulbench::ui {
namespace {

constexpr int kRepeats = 5;

Run measured_sample(const WorkerFactory& workers, const std::filesystem::path& file) {
  const StudyDescription study = load_catalog(workers).studies.at(0);
  Run run = plan_run(study, {.study = study.id});
  Store store(file);
  store.add_run(run);
  run_pending_points(run, store, workers, {});
  return run;
}

// Each copy of the sample moves past the last along the size axis, and its values grow with it.
void fill(const std::filesystem::path& file, const Run& sample, int64_t run_count) {
  const std::string& size = sample.study.size_axis;
  const int64_t span = std::get<int64_t>(sample.values_of(sample.study.axis(size)).back());
  std::vector<Run> runs(run_count, Run{{.title = "benchmark"}, sample.study, sample.sweep, {}});
  for (Run& run : runs) {
    for (int64_t index = 0; index < kMaxPoints / run_count; ++index) {
      const int64_t copy = index / std::ssize(sample.points);
      PointResult& result = run.points.emplace_back(sample.points[index % sample.points.size()]);
      std::get<int64_t>(result.point.at(size)) += copy * span;
      for (Measurement& measurement : result.measurements) {
        measurement.value *= static_cast<double>(1 + copy);
      }
    }
  }
  Store(file).add_finished_runs(runs);
}

double milliseconds_of(const QElapsedTimer& clock) {
  return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

void time_window(const std::string& layout, const std::filesystem::path& file, const WorkerFactory& workers) {
  std::map<std::string, std::vector<double>> times;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    QElapsedTimer clock;
    clock.start();
    Store store(file);
    const Catalog catalog = load_catalog(workers);
    MainWindow window({store, catalog, workers});
    window.resize(1366, 768);
    window.show();
    window.findChild<QAction*>("explore_page")->trigger();
    QApplication::processEvents();
    times["1. window painted"].push_back(milliseconds_of(clock));
    while (window.findChild<RunView*>()->run() == nullptr) {
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    window.repaint();
    times["2. last run charted"].push_back(milliseconds_of(clock));

    auto* metric = window.findChild<QComboBox*>("metric");
    for (const int index : {1, 2, 0}) {
      clock.start();
      metric->setCurrentIndex(index);
      emit metric->activated(index);
      window.repaint();
      times["3. redraw in another metric"].push_back(milliseconds_of(clock));
    }
  }
  fmt::print("{}\n", layout);
  for (const auto& [step, samples] : times) {
    fmt::print("  {:<28} median {:6.0f} ms, slowest {:6.0f} ms\n", step, median(samples),
               std::ranges::max(samples));
  }
}

}  // namespace
}  // namespace mulbench::ui

int main(int argc, char** argv) {
  using namespace mulbench;
  const QApplication application(argc, argv);
  const QTemporaryDir folder;
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder.path());
  try {
    const std::filesystem::path home = folder.path().toStdString();
    const WorkerFactory workers = local_workers(MULBENCH_WORKER);
    const Run sample = ui::measured_sample(workers, home / "sample.sqlite");
    for (const int64_t run_count : {1, 1000}) {
      const std::filesystem::path file = home / fmt::format("{}.sqlite", run_count);
      ui::fill(file, sample, run_count);
      ui::time_window(fmt::format("{} points in {} runs", kMaxPoints, run_count), file, workers);
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
