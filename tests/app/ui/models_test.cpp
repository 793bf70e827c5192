#include <gtest/gtest.h>

#include <QAbstractItemModelTester>

#include "app/ui/points/points_model.h"
#include "app/ui/runs/runs_model.h"
#include "app/ui/widgets/card_delegate.h"
#include "app/ui/widgets/table_painting.h"
#include "tests/app/ui/printers.h"

namespace mulbench::ui {
namespace {

constexpr auto kFatal = QAbstractItemModelTester::FailureReportingMode::Fatal;
enum Column : uint8_t { Size, State, Time, Reason };

class PointsModelTest : public testing::Test {
 protected:
  PointsModelTest() {
    const StudyDescription study{
        .id = "sample",
        .axes = {{.name = "size", .label = "Size", .range = IntegerRange{1, 9}, .defaults = {1, 2, 3}}},
        .metrics = {{.name = "time", .label = "Time", .unit = "s"}}};
    run_ = std::make_shared<mulbench::Run>(plan_run(study, {.study = study.id}));
    model_.set_runs(shared_index({run_}));
  }

  void finish(size_t position, Origin origin) {
    run_->points[position].status = Status::Ok;
    run_->points[position].measurements = {{"time", 2.5, origin}};
    model_.refresh();
  }

  QString text(int row, int column, int role = Qt::DisplayRole) {
    return model_.index(row, column).data(role).toString();
  }
  QString heading(int column) {
    return model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
  }

  std::shared_ptr<mulbench::Run> run_;
  PointsModel model_;
  QAbstractItemModelTester tester_{&model_, kFatal};
};

TEST_F(PointsModelTest, FillsInAsPointsFinish) {
  EXPECT_EQ(text(1, Size), "2");
  EXPECT_EQ(text(1, State), "pending");
  EXPECT_TRUE(model_.is_blank(Time));
  finish(1, Origin::Measured);
  EXPECT_EQ(text(1, State), "ok");
  EXPECT_EQ(text(1, Time), "2.5");
  EXPECT_FALSE(model_.is_blank(Time));
}

TEST_F(PointsModelTest, TheOriginMovesFromTheHeadingToTheCellsOnceItVaries) {
  finish(0, Origin::Simulated);
  EXPECT_EQ(heading(Time), "Time\ns, simulated");
  EXPECT_EQ(text(0, Time, kOriginRole), "");
  finish(1, Origin::Modelled);
  EXPECT_EQ(heading(Time), "Time\ns");
  EXPECT_EQ(text(0, Time, kOriginRole), "simulated");
  EXPECT_EQ(text(1, Time, kOriginRole), "modelled");
}

TEST_F(PointsModelTest, AWrongPointStandsOutWithItsReasonAndEvidence) {
  run_->points[0].status = Status::Wrong;
  run_->points[0].detail = "<b> differs";
  run_->points[0].evidence = {{"a", "ff"}};
  model_.refresh();
  EXPECT_EQ(text(0, Reason), "<b> differs");
  EXPECT_EQ(text(0, Time, kReasonRole), "<b> differs");
  EXPECT_EQ(text(0, State, Qt::ToolTipRole), "<qt>&lt;b&gt; differs<br>a: ff</qt>");
  EXPECT_EQ(model_.index(0, Size).data(Qt::BackgroundRole).value<QColor>(), light_theme().danger_surface);
  EXPECT_FALSE(model_.index(1, Size).data(Qt::BackgroundRole).isValid());
}

TEST_F(PointsModelTest, ASortedRowKeepsItsPointAsOthersFinish) {
  finish(2, Origin::Measured);
  const QPersistentModelIndex second = model_.index(1, Size);
  model_.sort(Time, Qt::DescendingOrder);
  EXPECT_EQ(text(0, Size), "3");
  run_->points[1].measurements = {{"time", 9, Origin::Measured}};
  model_.refresh();
  EXPECT_EQ(second.row(), 0);
  EXPECT_EQ(model_.place_at(0).position, 1U);
  EXPECT_EQ(model_.row_at({0, 0}), 2);
}

TEST(RunsModel, FindsRunsByIdAndFollowsTheirTally) {
  RunsModel model;
  const QAbstractItemModelTester tester(&model, kFatal);
  model.set_runs({{.header = {.id = 7, .created = "2009-10-01T12:00:00Z", .title = "<i>"}, .study = "sample"},
                  {.header = {.id = 3}}});
  EXPECT_EQ(model.id_at(model.index(1)), 3);
  EXPECT_FALSE(model.index_of(4).isValid());

  model.set_tally(7, {.ok = 2, .failed = 1});
  const QModelIndex run = model.index_of(7);
  EXPECT_EQ(run.data(CardDelegate::kDetailsRole).toStringList().last(), "2 ok, 1 failed");
  EXPECT_TRUE(run.data(CardDelegate::kAlarmRole).toBool());
  EXPECT_TRUE(run.data(Qt::ToolTipRole).toString().contains("&lt;i&gt;"));
}

}  // namespace
}  // namespace mulbench::ui
