// Starting, cancelling, resuming and reopening runs from the window.
#include <atomic>
#include <limits>

#include <QAction>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QTest>
#include <QToolButton>

#include "app/ui/explore/run_view.h"
#include "engine/errors.h"
#include "tests/app/ui/window_fixture.h"

namespace mulbench::ui {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

TEST_F(WindowTest, RunThenExportGivesAChartBesideThePaper) {
  open_window();
  pick_only("strategy", {"comba", "lazy-doubling"});
  type("bits", "128,160,256");
  EXPECT_EQ(shown("point_count"), "6 points");
  run_sweep();
  EXPECT_EQ(status(), "Run 2: 6 ok.");
  EXPECT_EQ(store_.load_run(2).tally().ok, 6);

  export_as("svg", folder_ / "squaring");
  const StudyDescription& study = catalog_.studies.front();
  EXPECT_THAT(
      test::read_file(folder_ / "squaring.svg"),
      AllOf(HasSubstr(">Comba</text>"), HasSubstr(">lazy doubling</text>"), HasSubstr(">160</text>"),
            HasSubstr(study.metrics.front().label), HasSubstr(study.literature.papers.front().short_name),
            HasSubstr("Table 2"), Not(HasSubstr("Karatsuba"))));
  EXPECT_THAT(status(), HasSubstr("squaring.svg"));
}

TEST_F(WindowTest, TheFirstLaunchRunsTheDefaultSweepAndTheNextOneShowsIt) {
  for (int launch = 0; launch < 2; ++launch) {
    open_window();
    ASSERT_EQ(store_.runs().size(), 1U);
    EXPECT_EQ(store_.runs().front().header.title, "default sweep");
    EXPECT_THAT(column_text("Status"), AllOf(Contains("ok"), Not(Contains("pending"))));
    EXPECT_THAT(chart().series, AllOf(Contains(Field(&ChartSeries::kind, SeriesKind::Ours)),
                                      Contains(Field(&ChartSeries::kind, SeriesKind::Published))));
  }
}

TEST_F(WindowTest, AnEarlierRunBringsBackItsChartTableAndSweep) {
  open_window();
  type("bits", "32,64");
  type("seed", "7");
  run_sweep();
  click("reset");
  run_sweep();

  click_row("runs", 1);
  EXPECT_THAT(chart().x_values, testing::ElementsAre(Value(32), Value(64)));
  EXPECT_EQ(column_text("Status").size(), store_.load_run(2).points.size());
  EXPECT_EQ(find<QLineEdit>("bits").text(), "32,64");
  EXPECT_EQ(find<QLineEdit>("seed").text(), "7");
  find<QAction>("older").trigger();
  EXPECT_THAT(status(), HasSubstr("Run 1:"));
}

TEST_F(WindowTest, ARunOpensWithoutItsPlugin) {
  open_window();
  window_.reset();
  catalog_ = {};
  open_window();
  EXPECT_FALSE(chart().series.empty());
  EXPECT_THAT(status(), HasSubstr("not installed"));
  EXPECT_FALSE(find<QAction>("run").isEnabled());
}

TEST_F(WindowTest, PickingAStudyShowsItsLatestRunOrAnInvitation) {
  open_window();
  const std::string first = chart().title;
  ASSERT_FALSE(chart().series.empty());
  auto& list = find<QListWidget>("studies");
  list.setFocus();
  QTest::keyClick(&list, Qt::Key_End);
  EXPECT_THAT(shown("chart_message"), HasSubstr("press Run"));
  QTest::keyClick(&list, Qt::Key_Home);
  EXPECT_EQ(chart().title, first);
}

TEST_F(WindowTest, WrongAndFailedPointsShowWithTheirReasons) {
  open_window();
  pick_study("faulty");
  pick_only("strategy", {"wrong", "crash"});
  run_sweep();
  EXPECT_THAT(column_text("Status"), AllOf(Contains("wrong"), Contains("failed")));
  EXPECT_THAT(column_text("Reason"), Each(Not("")));
  EXPECT_THAT(shown("chart_message"), HasSubstr("The table says why"));
}

TEST_F(WindowTest, AWorkerThatCannotStartIsReported) {
  workers_ = []() -> std::unique_ptr<WorkerProcess> { throw InputError("no <worker> here"); };
  open_window();
  EXPECT_THAT(shown("error"), HasSubstr("no <worker> here"));
  EXPECT_TRUE(find<QAction>("resume").isEnabled());
  click("dismiss");
  EXPECT_EQ(shown("error"), "");
}

// A real worker whose replies wait for the test's leave, so that a run stays part done with no clock.
class HeldWorker : public WorkerProcess {
 public:
  HeldWorker(std::unique_ptr<WorkerProcess> worker, std::atomic<int>& allowance)
      : worker_(std::move(worker)), allowance_(allowance) {}

  void write_line(const std::string& line) override { worker_->write_line(line); }

  std::optional<std::string> read_line(std::chrono::milliseconds patience) override {
    if (allowance_ <= 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      return std::nullopt;
    }
    auto line = worker_->read_line(patience);
    allowance_ -= line ? 1 : 0;
    return line;
  }

 private:
  std::unique_ptr<WorkerProcess> worker_;
  std::atomic<int>& allowance_;
};

class MidRunTest : public WindowTest {
 protected:
  static constexpr int kUnlimited = std::numeric_limits<int>::max();

  void SetUp() override {
    workers_ = [this, real = workers_] { return std::make_unique<HeldWorker>(real(), allowance_); };
    open_window();
    type("bits", "32..512:32");
    allowance_ = 0;
    click("run");
    ASSERT_TRUE(wait_until([&] {
      const bool begun = tally().ok > 0;
      allowance_ = begun ? 0 : 1;
      return begun;
    }));
  }

  void TearDown() override { window_.reset(); }

  Tally tally() { return store_.runs().front().tally; }

  std::atomic<int> allowance_ = kUnlimited;
};

TEST_F(MidRunTest, TheChartAndTheProgressBarFillInLive) {
  ASSERT_TRUE(wait_until([&] { return find<QProgressBar>().value() > 0; }));
  EXPECT_THAT(chart().series, Contains(Field(&ChartSeries::kind, SeriesKind::Ours)));
  EXPECT_THAT(column_text("Status"), AllOf(Contains("ok"), Contains("pending")));
  EXPECT_FALSE(find<QAction>("run").isEnabled());
}

TEST_F(MidRunTest, CancelKeepsWhatIsDoneAndResumeDoesTheRest) {
  click("cancel");
  wait_until_idle();
  EXPECT_GT(tally().pending, 0);
  EXPECT_THAT(column_text("Status"), Contains("ok"));
  EXPECT_EQ(shown("error"), "");

  allowance_ = kUnlimited;
  click("resume");
  wait_until_idle();
  EXPECT_EQ(store_.runs().size(), 2U);
  EXPECT_EQ(tally().pending, 0);
  EXPECT_THAT(column_text("Status"), Not(Contains("pending")));
  EXPECT_FALSE(find<QToolButton>("resume").isVisible());
}

TEST_F(MidRunTest, AnotherRunCanBeBrowsedMeanwhile) {
  click_row("runs", 1);
  allowance_ = kUnlimited;
  wait_until_idle();
  EXPECT_EQ(column_text("Status").size(), store_.load_run(1).points.size());
  click_row("runs", 0);
  EXPECT_EQ(chart().x_values.size(), 16U);
  EXPECT_THAT(column_text("Status"), Not(Contains("pending")));
}

TEST_F(MidRunTest, ClosingTheWindowCancelsAndTheNextLaunchOffersResume) {
  EXPECT_TRUE(window_->close());
  open_window();
  EXPECT_GT(tally().pending, 0);
  EXPECT_TRUE(find<QToolButton>("resume").isVisible());
}

TEST_F(WindowTest, OneClickRunsTheCrossoverChart) {
  open_window();
  pick_study("multiprecision");
  click("featured_chart");
  EXPECT_TRUE(wait_until([&] { return !chart().series.empty(); }));
  EXPECT_THAT(chart().subtitle, testing::HasSubstr("CPU"));
  EXPECT_THAT(find<RunView>().chart_spec().crossovers, testing::Contains("toom-3"));
  find<QAction>("cancel").trigger();
  wait_until_idle();
}

}  // namespace
}  // namespace mulbench::ui
