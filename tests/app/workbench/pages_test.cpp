// The scorecard, comparisons, the list of runs, sweep files and what the window remembers.
#include <set>

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSplitter>
#include <QToolButton>

#include "app/ui/lesson/lesson_window.h"
#include "engine/support/table.h"
#include "tests/app/workbench/workbench_fixture.h"

namespace mulbench::ui {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using testing::IsSupersetOf;

TEST_F(Workbench, OneButtonRunsEveryPapersClaimsAndAClaimOpensItsChart) {
  std::erase_if(catalog_.studies, [](const auto& study) { return study.id != "multiprecision"; });
  Literature& literature = catalog_.studies[0].literature;
  literature.papers.push_back({"second", "Second", "A second paper"});
  literature.claims = {literature.claims[0], literature.claims[0]};
  literature.claims[1].paper = "second";
  literature.claims[1].metric = "flash";
  literature.claims[1].point["bits"] = 96;
  literature.claims[1].published = 1;
  open_window();
  press(Qt::Key_F5);
  ASSERT_TRUE(wait_until([&] { return std::ranges::count(row_text("claims", 0), "reproduced") == 1; }));
  QTest::mouseClick(&find<QAbstractButton>("second"), Qt::LeftButton);
  EXPECT_THAT(row_text("claims", 0), Contains("not run"));

  click("run_all");
  ASSERT_TRUE(wait_until([&] { return std::ranges::count(row_text("claims", 0), "differs") == 1; }));
  const mulbench::Run run = store_.load_run(3);
  EXPECT_THAT(row_text("claims", 0), IsSupersetOf({format_number(run.points.at(0).find("flash")->value),
                                                   format_number(run.points.at(1).find("flash")->value)}));
  click_cell("claims", 0);
  EXPECT_TRUE(find<QWidget>("chart").isVisible());
  EXPECT_THAT(chart().y_label, HasSubstr("Flash"));
}

TEST_F(Workbench, TwoRunsAreComparedAndOverlaid) {
  open_window();
  for (const char* strategy : {"comba", "tuned"}) {
    pick_only("strategy", {strategy});
    run_sweep();
  }
  press(Qt::Key_F7);
  ASSERT_TRUE(wait_until([&] { return shown("compare_summary").ends_with("5 better"); }));
  EXPECT_THAT(row_text("differences", 0), IsSupersetOf({"bits=64", "exact", "better"}));
  click("compare_swap");
  ASSERT_TRUE(wait_until([&] { return shown("compare_summary").ends_with("5 worse"); }));
  click("compare_overlay");
  EXPECT_THAT(chart().series, IsSupersetOf({Field(&ChartSeries::label, HasSubstr("Comba")),
                                            Field(&ChartSeries::label, HasSubstr("tuned"))}));
}

TEST_F(Workbench, ARunIsNamedFoundDeletedAndBroughtBack) {
  open_window();
  type("bits", "64");
  run_sweep();
  find<QListView>("runs").setFocus();
  press(Qt::Key_F2);
  type("run_name", "<b>cold</b>");
  find<QPlainTextEdit>("run_notes").setPlainText("from the fridge");
  QTest::keyClick(&find<QLineEdit>("run_name"), Qt::Key_Return);
  regain_focus();
  const QAbstractItemModel& listed = *find<QListView>("runs").model();
  type("run_search", "FRIDGE");
  ASSERT_EQ(listed.rowCount(), 1);
  EXPECT_EQ(listed.index(0, 0).data().toString(), "#2  <b>cold</b>");
  type("run_search", "");

  find<QListView>("runs").setFocus();
  press(Qt::Key_Delete, Qt::ControlModifier);
  EXPECT_EQ(column_text("Status").size(), store_.load_run(1).points.size());
  press(Qt::Key_Delete, Qt::ControlModifier);
  EXPECT_TRUE(store_.runs().empty());
  EXPECT_TRUE(chart().series.empty());
  click("undo_delete");
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(store_.runs().at(0).header.notes, "from the fridge");
  EXPECT_EQ(column_text("Status").size(), store_.load_run(2).points.size());
}

TEST_F(Workbench, ASweepIsSavedAndDroppedBackIn) {
  open_window();
  type("bits", "96,192");
  type("seed", "7");
  press(Qt::Key_S, Qt::ControlModifier);
  find<QLineEdit>("fileNameEdit").setText((folder_ / "mine").string().c_str());
  QTest::keyClick(&find<QFileDialog>(), Qt::Key_Enter);
  pick_study("faulty");
  drop(folder_ / "mine.toml");
  EXPECT_EQ(find<QLineEdit>("bits").text(), "96,192");
  EXPECT_EQ(find<QLineEdit>("seed").text(), "7");
  folder_.write("bad.toml", "study = ");
  drop(folder_ / "bad.toml");
  EXPECT_THAT(shown("error"), HasSubstr("line 1"));
}

TEST_F(Workbench, LookingAtARunKeepsASweepThatWasEditedAndNotRun) {
  open_window();
  type("bits", "64");
  run_sweep();
  type("bits", "96");
  click_row("runs", 1);
  EXPECT_EQ(find<QLineEdit>("bits").text(), "96");
}

TEST_F(Workbench, ACommandLeavesTheLiveLogAloneAfterTheWindowHasReadTheDatabasesFiles) {
  open_window();
  const std::string database = store_.file().string();
  for (const char* suffix : {"", "-shm"}) {
    ASSERT_FALSE(test::read_file(database + suffix).empty());  // as a desktop's file dialog would
  }
  const QString program = QFileInfo(MULBENCH_WORKER).dir().filePath("mulbench");
  ASSERT_EQ(QProcess::execute(program, {"label", "1", "--name", "kept", "--db", database.c_str()}), 0);
  EXPECT_TRUE(std::filesystem::exists(database + "-wal"));
  EXPECT_EQ(store_.runs().at(0).header.title, "kept");
}

TEST_F(Workbench, APointOpensItsLesson) {
  open_window();
  inspect("comba");
  press(Qt::Key_J, Qt::ControlModifier);
  const QWidgetList windows = QApplication::topLevelWidgets();
  const auto player =
      std::ranges::find_if(windows, [](QWidget* each) { return dynamic_cast<LessonWindow*>(each); });
  ASSERT_NE(player, windows.end());
  ASSERT_TRUE(wait_until([&] { return dynamic_cast<LessonWindow&>(**player).shown() != nullptr; }));
}

TEST_F(Workbench, TabReachesEveryControlAndNoTwoShortcutsClash) {
  open_window();
  inspect("comba");
  for (const Qt::Key page : {Qt::Key_F5, Qt::Key_F6, Qt::Key_F7}) {
    press(page);
    std::set<QWidget*> visited;
    for (int presses = 0; presses < 100; ++presses) {
      press(Qt::Key_Tab);
      visited.insert(QApplication::focusWidget());
    }
    for (QWidget* control : window_->centralWidget()->findChildren<QWidget*>()) {
      const auto* button = qobject_cast<QAbstractButton*>(control);
      if ((button != nullptr && !button->autoExclusive()) || control->inherits("QLineEdit") ||
          control->inherits("QComboBox") || control->inherits("QTableView") ||
          control->inherits("QListView")) {
        EXPECT_TRUE(!control->isVisible() || !control->isEnabled() || visited.contains(control))
            << control->metaObject()->className() << ' ' << control->objectName().toStdString();
      }
    }
  }
  std::set<QKeySequence> taken;
  for (const QAction* action : window_->findChildren<QAction*>()) {
    EXPECT_TRUE(action->shortcut().isEmpty() || taken.insert(action->shortcut()).second)
        << action->text().toStdString();
  }
}

TEST_F(Workbench, ThePageTheInspectorAndTheSplittersAreRemembered) {
  open_window();
  press(Qt::Key_I, Qt::ControlModifier);
  find<QSplitter>("sweep_and_results").setSizes({290, 1048});
  const int width = find<QSplitter>("sweep_and_results").sizes()[0];
  window_->close();
  window_ = std::make_unique<MainWindow>(Lab{store_, catalog_, workers_});
  window_->resize(1366, 768);
  window_->show();
  QCoreApplication::processEvents();
  EXPECT_TRUE(find<QWidget>("inspector").isVisible());
  EXPECT_EQ(find<QSplitter>("sweep_and_results").sizes()[0], width);
}

}  // namespace
}  // namespace mulbench::ui
