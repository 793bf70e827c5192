// The runner and the catalog, with real workers and plugins that misbehave.
#include "engine/runner/runner.h"

#include <cstdlib>

#include "app/workers/worker_process.h"
#include "engine/client/catalog.h"
#include "engine/errors.h"
#include "engine/run/worker_medians.h"
#include "engine/suggest.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Workers : public testing::Test {
 protected:
  Workers() { setenv("MULBENCH_PLUGIN_PATH", MULBENCH_TEST_PLUGINS, 1); }

  mulbench::Run plan(const std::vector<std::string>& arguments) {
    const StudyDescription study = load_catalog(workers_).study("faulty");
    Sweep sweep{study.id};
    apply_arguments(study, arguments, sweep);
    mulbench::Run run = plan_run(study, sweep);
    store_.add_run(run);
    return run;
  }

  // What the store holds afterwards.
  std::vector<PointResult> finish(mulbench::Run run, const RunOptions& options = {.jobs = 1}) {
    run_pending_points(run, store_, workers_, options);
    EXPECT_EQ(store_.load_run(run.header.id).points, run.points);
    for (PointResult& result : run.points) {
      result.evidence.erase(kYardstickFact);  // a real time, which no two runs share
    }
    return run.points;
  }

  static auto has(Status status, const std::string& detail = "") {
    return testing::AllOf(testing::Field(&PointResult::status, status),
                          testing::Field(&PointResult::detail, HasSubstr(detail)));
  }

  TemporaryDirectory folder_;
  Store store_{folder_ / "results.sqlite"};
  WorkerFactory workers_ = local_workers(MULBENCH_WORKER);
};

TEST_F(Workers, AnExactPointKeepsItsCountsAndItsEnvironment) {
  const PointResult result = finish(plan({"size=7"})).at(0);
  EXPECT_EQ(result.measurements, (std::vector<Measurement>{{"cost", 49, Origin::Simulated, {49, 49, 49}}}));
  for (const char* fact : {"host", "cpu", "power", "governor", "compiler", "flags", "code_hash"}) {
    EXPECT_TRUE(result.environment.contains(fact)) << fact;
  }
}

TEST_F(Workers, ATimedPointHasAWarmUpAndAnInterval) {
  const Measurement cost = finish(plan({"mode=timed", "size=10"})).at(0).measurements.at(0);
  EXPECT_FALSE(cost.discarded.empty());
  ASSERT_TRUE(cost.confidence);
  EXPECT_LE(cost.confidence->low, cost.value);
  EXPECT_GE(cost.confidence->high, cost.value);
}

TEST_F(Workers, SeveralTakeATimingInTurnIfTheSweepAsks) {
  int started = 0;
  mulbench::Run run = plan({"mode=exact,timed", "size=10"});
  run.sweep.timing_workers = 7;
  workers_ = [&, start = workers_] {
    ++started;
    return start();
  };
  const std::vector<PointResult> results = finish(run);
  EXPECT_EQ(started, 1 + 7);
  EXPECT_EQ(worker_medians(results.at(1), results.at(1).measurements.at(0)).size(), 7U);
  EXPECT_GE(results.at(1).measurements.at(0).samples.size(), 70U);
}

TEST(Pooling, LeavesOutDisturbedAndForeignWorkersButNoWrongResult) {
  const auto timed = [](double value, const std::string& detail = "", const std::string& host = "here") {
    return std::vector<PointResult>{{.status = Status::Ok,
                                     .detail = detail,
                                     .measurements = {{"time", value, Origin::Measured, {value}}},
                                     .environment = {{"host", host}}}};
  };
  std::vector by_worker{timed(90, kDisturbed), timed(1), timed(50, "", "there"), timed(3), timed(2)};
  EXPECT_EQ(pooled(by_worker).at(0).measurements,
            (std::vector<Measurement>{{"time", 2, Origin::Measured, {1, 3, 2}}}));
  EXPECT_EQ(pooled(std::span(by_worker).first(1)), by_worker[0]);
  by_worker.push_back({{.status = Status::Wrong}});
  EXPECT_EQ(pooled(by_worker).at(0).status, Status::Wrong);
}

TEST_F(Workers, AWrongPointKeepsItsInputAndHasNoFigure) {
  for (const PointResult& result : finish(plan({"mode=exact,timed", "strategy=wrong", "size=7"}))) {
    EXPECT_EQ(result.status, Status::Wrong);
    EXPECT_EQ(result.evidence, (Facts{{"a", "7"}, {"result", "50"}}));
    EXPECT_TRUE(result.measurements.empty());
  }
}

TEST_F(Workers, EachMishapCostsOnePointEvenInATimedGroup) {
  for (const char* mode : {"mode=exact", "mode=timed"}) {
    EXPECT_THAT(finish(plan({mode, "strategy=crash,chatty,exit,skip,throw,right", "size=2"})),
                ElementsAre(has(Status::Failed, "signal 9"), has(Status::Ok),
                            has(Status::Failed, "exit status 3"), has(Status::Skipped, "here"),
                            has(Status::Failed, "the device fell over"), has(Status::Ok)))
        << mode;
  }
}

TEST_F(Workers, AHangCostsOnePointEvenInATimedGroup) {
  EXPECT_THAT(finish(plan({"mode=exact,timed", "strategy=hang,right", "size=2"}),
                     {.jobs = 1, .time_limit = Seconds(1.5)}),
              ElementsAre(has(Status::Failed, "time limit"), has(Status::Ok),
                          has(Status::Failed, "time limit"), has(Status::Ok)));
}

TEST_F(Workers, CancellingThenResumingEqualsAnUndisturbedRun) {
  const std::vector<std::string> sweep{"mode=exact,timed", "strategy=right,wrong"};
  const mulbench::Run run = plan(sweep);
  std::stop_source stop;
  std::vector<size_t> reported;
  const auto stop_after_two = [&](size_t position, const PointResult& /*result*/) {
    reported.push_back(position);
    if (reported.size() == 2) {
      stop.request_stop();
    }
  };
  finish(run, {.jobs = 1, .on_point = stop_after_two, .stop = stop.get_token()});
  EXPECT_EQ(store_.load_run(run.header.id).tally().to_string(), "2 ok, 10 pending");

  EXPECT_EQ(finish(store_.load_run(run.header.id), {.on_point = stop_after_two}), finish(plan(sweep)));
  EXPECT_THAT(reported, testing::UnorderedElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11));
}

TEST_F(Workers, TheNumberOfJobsDoesNotChangeTheResults) {
  const std::vector<std::string> sweep{"strategy=right,crash,wrong", "size=1..12"};
  EXPECT_EQ(finish(plan(sweep), {.jobs = 1}), finish(plan(sweep), {.jobs = 4}));
}

TEST_F(Workers, AMissingWorkerLeavesThePointsPending) {
  const mulbench::Run run = plan({});
  workers_ = local_workers(folder_ / "missing");
  EXPECT_ERROR(InputError, finish(run), "cannot start");
  EXPECT_EQ(store_.load_run(run.header.id).points, run.points);
}

TEST_F(Workers, BrokenPluginsAreListedAndTheOthersStillLoad) {
  folder_.write("junk.so", std::string(1000, 'x'));
  std::filesystem::copy(MULBENCH_TEST_PLUGINS "/faulty.so", folder_ / "renamed.so");
  const std::string folders = MULBENCH_TEST_PLUGINS ":" MULBENCH_BROKEN_PLUGINS ":" + folder_.path().string();
  setenv("MULBENCH_PLUGIN_PATH", folders.c_str(), 1);

  const Catalog catalog = load_catalog(workers_);
  EXPECT_THAT(names_of(catalog.broken, &BrokenPlugin::id),
              ElementsAre("crashing", "future", "junk", "renamed"));
  EXPECT_ERROR(InputError, catalog.study("crashing"), "crashed");
  EXPECT_ERROR(InputError, catalog.study("future"), "interface version");
  EXPECT_ERROR(InputError, catalog.study("junk"), "junk.so: invalid");
  EXPECT_ERROR(InputError, catalog.study("renamed"), "must be named after it");
  EXPECT_THAT(names_of(catalog.studies, &StudyDescription::id),
              testing::IsSupersetOf({"faulty", "multiprecision"}));
}

}  // namespace
}  // namespace mulbench::test
