#include "engine/store/store.h"

#include <atomic>
#include <thread>

#include <SQLiteCpp/Database.h>

#include "engine/errors.h"
#include "engine/run/run_export.h"
#include "engine/store/connection.h"
#include "engine/store/salvage.h"
#include "engine/store/schema.h"
#include "tests/engine/toy_study.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::test {
namespace {

class Stores : public testing::Test {
 protected:
  void execute(const char* sql) const {
    SQLite::Database(file_.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
  }

  void expect_refused_untouched(const std::string& cause) const {
    const std::string before = read_file(file_);
    EXPECT_ERROR(InputError, Store{file_}, file_.string() + ": " + cause);
    EXPECT_EQ(read_file(file_), before);
  }

  TemporaryDirectory folder_;
  std::filesystem::path file_ = folder_ / "results.sqlite";
  mulbench::Run run_ = finished_run();
};

TEST_F(Stores, ARunComesBackWholeWithNoPlugin) {
  const std::string hostile = std::string("'); DROP TABLE runs; -- \"é€\"\r\n") + '\0' + "end";
  run_.header.title = hostile;
  run_.sweep.seed = INT64_MAX;
  run_.study.literature.figures = {toy_figure(toy_point("fast", 64), 500)};
  run_.points[0].measurements.push_back(
      {"time", 0.1 + 0.2, Origin::Measured, {1.0 / 3, 5e-324, 1e308}, {9.5}, Interval{1e-9, 2.0 / 3}});
  run_.points[0].environment = {{"host", hostile}};
  run_.points[1] = {run_.points[1].point, Status::Wrong, hostile, {}, {{hostile, hostile}}};
  run_.points[3] = {run_.points[3].point};
  {
    Store store(file_);
    store.add_run(run_);
    for (const size_t position : {2, 0, 1}) {
      EXPECT_TRUE(store.finish_point(run_.header.id, position, run_.points[position]));
    }
  }
  const Store store(file_);
  const mulbench::Run loaded = store.load_run(run_.header.id);
  EXPECT_EQ(loaded.points, run_.points);
  EXPECT_EQ(loaded.header.title, hostile);
  EXPECT_EQ(to_json_document(loaded), to_json_document(run_));
  EXPECT_EQ(store.runs().at(0).seed, INT64_MAX);
  EXPECT_EQ(store.runs().at(0).tally.to_string(), "2 ok, 1 wrong, 1 pending");
}

TEST_F(Stores, APointIsFinishedOnlyOnce) {
  Store store(file_);
  store.add_run(run_);
  EXPECT_TRUE(store.finish_point(run_.header.id, 0, run_.points[0]));
  EXPECT_FALSE(store.finish_point(run_.header.id, 0, {.status = Status::Failed}));
  EXPECT_EQ(store.load_run(run_.header.id).points[0], run_.points[0]);
}

TEST_F(Stores, FindsARunByIdUuidOrLast) {
  Store store(folder_ / "new/folder/results.sqlite");
  EXPECT_ERROR(UsageError, store.find_run("last"), "no runs yet");
  store.add_run(run_);
  const std::string first = run_.header.uuid;
  run_.header = {};
  store.add_run(run_);
  EXPECT_EQ(store.find_run("1"), 1);
  EXPECT_EQ(store.find_run(first), 1);
  EXPECT_EQ(store.find_run("last"), 2);
  EXPECT_EQ(store.runs().front().header.id, 2);
  EXPECT_ERROR(UsageError, store.find_run("3"), "has no run '3'");
}

TEST_F(Stores, FinishedRunsAreStoredAllOrNone) {
  Store store(file_);
  std::vector<mulbench::Run> runs{run_, run_};
  runs[0].points[1] = {runs[0].points[1].point};
  runs[1].points.push_back(runs[1].points[0]);
  EXPECT_ERROR(InputError, store.add_finished_runs(runs), "UNIQUE");
  EXPECT_TRUE(store.runs().empty());
  runs[1].points.pop_back();
  store.add_finished_runs(runs);
  EXPECT_EQ(store.load_run(runs[0].header.id).points, runs[0].points);
  EXPECT_EQ(store.load_run(runs[1].header.id).points, run_.points);
  EXPECT_EQ(store.load_points(runs[1].header.id, std::vector{toy_point("fast", 32), run_.points[2].point}),
            std::vector{run_.points[2]});
}

TEST_F(Stores, ADeletedRunComesBackWithItsNameAndNotes) {
  Store store(file_);
  store.add_finished_runs({&run_, 1});
  store.relabel({.id = 1, .title = "it's <mine>", .notes = "two\nlines"});
  store.delete_run(1);
  EXPECT_TRUE(store.runs().empty());
  EXPECT_EQ(store.runs(Shelf::Deleted).size(), 1U);
  EXPECT_ERROR(UsageError, store.find_run("1"), "has no run '1'");
  store.restore_run(1);
  EXPECT_ERROR(UsageError, store.restore_run(1), "no deleted run 1");
  const mulbench::Run restored = store.load_run(store.find_run("last"));
  EXPECT_EQ(restored.points, run_.points);
  EXPECT_EQ(restored.header.title, "it's <mine>");
  EXPECT_EQ(restored.header.notes, "two\nlines");
}

TEST_F(Stores, ADeletedRunIsKnownByItsUuidAndIsErasedAfterAMonth) {
  Store store(file_);
  store.add_finished_runs({&run_, 1});
  store.delete_run(1);
  EXPECT_FALSE(store.run_with_uuid(run_.header.uuid));
  EXPECT_EQ(store.run_with_uuid(run_.header.uuid, Shelf::Deleted), 1);
  store.restore_run(1);
  std::vector<mulbench::Run> runs(3, finished_run());
  store.add_finished_runs(runs);
  store.delete_run(2);
  store.delete_run(3);
  execute(
      "UPDATE runs SET deleted = datetime('now', iif(id = 2, '-31 days', '-29 days')) WHERE id IN (2, 3)");
  store.delete_run(4);
  EXPECT_ERROR(UsageError, store.restore_run(2), "no deleted run 2");
  EXPECT_EQ(store.runs(Shelf::Deleted).size(), 2U);
}

TEST_F(Stores, TheFirstReleasesDatabaseOpensWholeAndTakesNotes) {
  execute(read_file(MULBENCH_RELEASED "/schema-1.sql").c_str());
  Store(file_).relabel({.id = 1, .title = "old", .notes = "new"});
  const mulbench::Run run = Store(file_).load_run(1);
  EXPECT_EQ(to_csv(long_table(run)), read_file(MULBENCH_RELEASED "/schema-1.csv"));
  EXPECT_EQ(run.points[0].environment.at("host"), "fixture");
  EXPECT_EQ(run.header.notes, "new");
}

TEST_F(Stores, TheFirstReleasesDatabaseIsReadEvenIfItCannotBeUpgraded) {
  execute(read_file(MULBENCH_RELEASED "/schema-1.sql").c_str());
  SQLite::Database read_only(file_.string(), SQLite::OPEN_READONLY);
  read_as_upgraded(read_only);
  EXPECT_EQ(read_only.execAndGet("SELECT count(*) FROM runs WHERE notes = '' AND deleted IS NULL").getInt(),
            1);
}

TEST_F(Stores, LeavesAnotherProgramsDatabaseUntouched) {
  execute("CREATE TABLE recipes (name TEXT)");
  expect_refused_untouched("it belongs to another program");
}

TEST_F(Stores, LeavesANewerDatabaseUntouched) {
  Store(file_).add_run(run_);
  execute("PRAGMA user_version = 1000");
  expect_refused_untouched("a newer mulbench wrote it");
}

TEST_F(Stores, LeavesATextFileUntouched) {
  folder_.write("results.sqlite", "run,study\n1,toy\n");
  expect_refused_untouched("file is not a database");
}

TEST_F(Stores, LeavesATruncatedDatabaseUntouched) {
  Store(file_).add_run(run_);
  std::filesystem::resize_file(file_, 5000);
  expect_refused_untouched("it is damaged");
}

TEST_F(Stores, SavesTheRunsOfADatabaseThatWasCutShort) {
  for (int count = 0; count < 40; ++count) {
    mulbench::Run run = finished_run();
    Store(file_).add_finished_runs({&run, 1});
  }
  std::filesystem::resize_file(file_, std::filesystem::file_size(file_) - 10'000);
  salvage(file_, folder_ / "saved");
  EXPECT_EQ(Store(folder_ / "saved").load_run(1).points, run_.points);
}

TEST_F(Stores, ALargeDatabaseIsCheckedWholeOnlyOnRequestOrAsItIsRead) {
  run_.points[0].measurements[0].samples.assign(5'000'000, 0.5);
  std::vector<mulbench::Run> runs(2, finished_run({"bits=32..1024"}));
  runs[0] = run_;
  Store(file_).add_finished_runs(runs);
  // A page of the index of statuses, which no quick check reads.
  const int64_t page = SQLite::Database(file_.string())
                           .execAndGet("SELECT rootpage FROM sqlite_schema WHERE name = 'points_by_status'")
                           .getInt64();
  folder_.write("results.sqlite", read_file(file_).replace((page - 1) * 4096, 4096, 4096, '\0'));
  EXPECT_THAT(Store(file_, Check::Whole).damage(), testing::HasSubstr("it is damaged"));
  Store store(file_);
  EXPECT_EQ(store.damage(), "");
  EXPECT_ERROR(InputError, store.runs(), "it is damaged");
  EXPECT_ERROR(InputError, store.relabel({.id = 1}), "nothing is written to it");
}

TEST_F(Stores, OnANetworkTheJournalIsOneThatIsSafeThereAndStaysSo) {
  Store(file_).add_run(run_);
  {
    SQLite::Database other(file_.string(), SQLite::OPEN_READWRITE);
    ASSERT_TRUE(has_write_ahead_log(other));
    other.exec("SELECT * FROM runs");
    EXPECT_ERROR(std::runtime_error, choose_journal(*open_to_write(file_), false, true), "unsafe there");
  }
  choose_journal(*open_to_write(file_), false, true);
  Store window(file_);
  window.keep_locks();
  EXPECT_TRUE(Store(file_).finish_point(1, 0, run_.points[0]));
  EXPECT_FALSE(has_write_ahead_log(*open_to_write(file_)));
}

TEST_F(Stores, TwoConnectionsCanMakeTheFileAndRaceForItsPoints) {
  std::atomic<int> finished = 0;
  const auto work = [&] {
    Store store(file_);
    mulbench::Run run = finished_run({"bits=32..1024"});
    store.add_run(run);
    for (size_t position = 0; position < run.points.size(); ++position) {
      finished += int{store.finish_point(1, position, run.points[position])};
    }
  };
  {
    const std::jthread other(work);
    work();
  }
  EXPECT_EQ(finished, 64);
  EXPECT_EQ(Store(file_).runs().size(), 2U);
  EXPECT_EQ(Store(file_).load_run(1).points, finished_run({"bits=32..1024"}).points);
}

}  // namespace
}  // namespace mulbench::test
