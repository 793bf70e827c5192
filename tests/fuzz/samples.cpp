#include "tests/fuzz/samples.h"

#include <SQLiteCpp/Database.h>

#include "engine/store/store.h"
#include "tests/engine/toy_study.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::fuzz {

const Run& released_run() {
  static const Run run = [] {
    const test::TemporaryDirectory folder;
    SQLite::Database((folder / "runs.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
        .exec(test::read_file(MULBENCH_RELEASED "/schema-1.sql"));
    return Store(folder / "runs.db").load_run(1);
  }();
  return run;
}

Run toy_run() {
  Run run = test::finished_run({"target=small,large", "strategy=plain,fast,blocked"});
  run.header = {1, "00000000-0000-4000-8000-000000000000", "2009-10-01T12:00:00Z", "toy"};
  run.study.timed_when = Condition{{"target", {"large"}}};
  run.study.literature.figures = {test::toy_figure(test::toy_point("plain", 64), 600),
                                  test::toy_figure(test::toy_point("fast", 64), 500)};
  run.study.literature.claims = {{.paper = "toy2001",
                                  .name = "fast saves",
                                  .point = test::toy_point("fast", 64),
                                  .metric = "cycles",
                                  .baseline = {{"strategy", "plain"}}},
                                 {.paper = "toy2001",
                                  .name = "fast leads",
                                  .point = test::toy_point("fast", 64),
                                  .metric = "cycles",
                                  .comparison = Comparison::Ranking,
                                  .along = {{"strategy", {"fast", "plain"}}}}};
  run.study.charts = {{.name = "saving", .baseline = {{"strategy", "plain"}}, .log_scale = true},
                      {.name = "parts", .kind = ChartKind::Stacked, .parts = {"cycles"}},
                      {.name = "front", .kind = ChartKind::Scatter, .x_metric = "time"}};
  run.points[0].measurements.push_back({"time", 0.25, Origin::Measured, {0.2, 0.3}, {1}, Interval{0.2, 0.3}});
  run.points[0].environment = {{"host", "here"}};
  run.points[1] = {run.points[1].point, Status::Skipped, "=1+1, \"not\" here"};
  run.points[3] = {run.points[3].point, Status::Wrong, "wrong", {}, {{"a", "ff"}}};
  run.points[5] = {run.points[5].point};
  return run;
}

Run pending_toy_run() {
  return plan_run(toy_run().study, test::toy_sweep({"target=small,large", "bits=64"}));
}

const Catalog& sample_catalog() {
  static const Catalog catalog = [] {
    Catalog both{{toy_run().study, released_run().study}};
    both.studies.back().code_suffixes.clear();
    return both;
  }();
  return catalog;
}

}  // namespace mulbench::fuzz
