// Mishaps that befall the real program from outside: kills, a second instance, a full disk, a bad database.
#include <algorithm>
#include <csignal>
#include <iterator>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "tests/app/program.h"

namespace mulbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// Each of its threads has its own list.
std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> children;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread("/proc/" + std::to_string(parent) + "/task", gone), end;
       thread != end; thread.increment(gone)) {
    std::istringstream list(read_file(thread->path() / "children"));
    children.insert(children.end(), std::istream_iterator<pid_t>(list), {});
  }
  return children;
}

std::set<std::string> finished_rows(const std::string& csv) {
  std::set<std::string> rows;
  std::istringstream lines(csv);
  for (std::string line; std::getline(lines, line);) {
    if (line.find(",pending,") == std::string::npos && line.starts_with("1,")) {
      EXPECT_TRUE(rows.insert(line).second) << "doubled: " << line;
    }
  }
  return rows;
}

class Faults : public Program {
 protected:
  std::string shown() { return mulbench("show 1 --format csv --db db").out; }

  // Leaves run 1 in the database with no point done.
  void plan(const std::string& sweep) {
    ASSERT_EQ(mulbench("plan " + sweep + " --parts 1 -o plan").status, 0);
    ASSERT_EQ(mulbench("import plan/results/run.jsonl --db db").status, 0);
  }

  // Resumes the run again and again. Each time it kills a worker, the application, or first one and then the
  // other.
  void survive_kills(const std::string& sweep, int kills) {
    if (!std::filesystem::exists("/proc/thread-self/children")) {
      GTEST_SKIP() << "this kernel does not list a process's children";
    }
    plan(sweep);
    std::mt19937 random(1);
    const auto pause = [&] { std::this_thread::sleep_for(std::chrono::milliseconds(random() % 400)); };
    std::set<std::string> kept;
    int workers_killed = 0;
    int done = 0;
    for (; done < kills; ++done) {
      Process process(home_, "resume 1 --jobs 2 --db db");
      // One kill in four may fall in the start-up. The others wait until points are being run.
      if (done % 4 != 3) {
        ASSERT_TRUE(process.await_message("a slow point")) << "the sweep ended after " << done << " kills";
      }
      pause();
      if (const std::vector<pid_t> workers = children_of(process.id()); done % 2 == 0 && !workers.empty()) {
        workers_killed += int{kill(workers[random() % workers.size()], SIGKILL) == 0};
        pause();
      }
      kill(process.id(), SIGKILL);
      ASSERT_EQ(process.finish().status, -SIGKILL);
      std::set<std::string> now = finished_rows(shown());
      ASSERT_TRUE(std::ranges::includes(now, kept)) << "a point was lost at kill " << done;
      kept = std::move(now);
    }
    std::printf("%d kills of the application and %d of a worker, over %zu finished points\n", done,
                workers_killed, kept.size());
    EXPECT_GT(workers_killed, 0);
    const Launch quick{.environment = {"MULBENCH_TEST_NO_HANG=1"}};
    EXPECT_EQ(mulbench("resume 1 --db db", quick).status, 0);
    EXPECT_EQ(shown(), mulbench("run " + sweep + " --format csv --db calm", quick).out);
  }
};

TEST_F(Faults, AFewRandomKillsLoseNothing) {
  survive_kills("faulty strategy=dawdle size=1..400", 4);
}

TEST_F(Faults, DISABLED_AHundredRandomKillsLoseNothing) {
  survive_kills("faulty strategy=dawdle size=1..3000", 100);
}

TEST_F(Faults, AWorkerThatIsKilledCostsNoPoint) {
  // The first worker to take a point hangs in it, and the next does not.
  const auto worker = home_.write("worker",
                                  "#!/bin/sh\necho $$ >pid\n[ -e killed ] && export MULBENCH_TEST_NO_HANG=1\n"
                                  "exec '" MULBENCH_WORKER "'\n");
  std::filesystem::permissions(worker, std::filesystem::perms::owner_all);
  Process process(home_, "run faulty strategy=hang --jobs 1 --worker ./worker");
  ASSERT_TRUE(process.await_message("hanging"));
  home_.write("killed", "");
  kill(std::stoi(read_file(home_ / "pid")), SIGKILL);
  EXPECT_THAT(process.finish().err, HasSubstr("Run 1: 3 ok."));
}

TEST_F(Faults, TwoInstancesShareADatabaseAndEvenARun) {
  const std::string sweep = "faulty strategy=slow size=1..12";
  plan(sweep);
  TemporaryDirectory second_home;
  TemporaryDirectory third_home;
  const std::string common = " --jobs 1 --format csv --db " + (home_ / "db").string();
  Process first(home_, "resume 1" + common);
  Process second(second_home, "resume 1" + common);
  Process third(third_home, "run " + sweep + common);
  const std::vector outcomes{first.finish(), second.finish(), third.finish()};
  EXPECT_THAT(outcomes, testing::Each(testing::Field(&Outcome::err, HasSubstr(": 12 ok."))));
  EXPECT_EQ(shown(), mulbench("run " + sweep + " --format csv --db calm").out);
  EXPECT_THAT(mulbench("show 2 --db db").out, HasSubstr("12 ok"));
}

TEST_F(Faults, AFullDiskStopsTheRunAndLosesNothing) {
  const std::string sweep = "faulty size=1..100";
  plan(sweep);
  // The program inherits a limit on the size of files, past which a write fails as it does on a full disk.
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit small{200 << 10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  Process process(home_, "resume 1 --jobs 2 --db db");
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  const Outcome full = process.finish();
  EXPECT_EQ(full.status, 1);
  const size_t stored = finished_rows(shown()).size();
  EXPECT_THAT(full.err, AllOf(HasSubstr("cannot use the database"), HasSubstr("`mulbench resume 1 --db db`"),
                              HasSubstr("Run 1: " + std::to_string(stored) + " ok, ")));
  EXPECT_EQ(mulbench("resume 1 --format csv --db db").out,
            mulbench("run " + sweep + " --format csv --db calm").out);
}

TEST_F(Faults, ADatabaseThatCannotBeUsedIsLeftUntouched) {
  plan("faulty");
  const std::string good = read_file(home_ / "db");
  constexpr size_t kWriteVersion = 18;  // offsets in SQLite's header
  constexpr size_t kUserVersion = 63;
  constexpr size_t kFirstPage = 100;
  const auto with = [&](size_t offset, const std::string& bytes) {
    return std::string(good).replace(offset, bytes.size(), bytes);
  };
  // SQLite takes a write version above 2 as read-only, which holds for root too, as permissions do not.
  const std::vector<std::pair<std::string, std::string>> cases{
      {with(kWriteVersion, "\3"), "readonly"},
      {with(kUserVersion, "\77"), "a newer mulbench"},
      {with(kFirstPage, std::string(3000, '\377')), "malformed"},
      {good.substr(0, good.size() / 2), "malformed"}};
  for (const auto& [bytes, cause] : cases) {
    home_.write("bad", bytes);
    for (const std::string command : {"run faulty", "resume 1"}) {
      const Outcome outcome = mulbench(command + " --db bad");
      EXPECT_EQ(outcome.status, 1) << command;
      EXPECT_THAT(outcome.err, AllOf(HasSubstr("the database bad"), HasSubstr(cause))) << command;
      EXPECT_TRUE(read_file(home_ / "bad") == bytes) << command << ", " << cause;
    }
  }
}

}  // namespace
}  // namespace mulbench::test
