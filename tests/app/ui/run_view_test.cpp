// The chart, its controls and the table together, over made-up runs.
#include "app/ui/explore/run_view.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTableView>
#include <QTest>
#include <QToolButton>

#include "app/ui/chart/chart_view.h"
#include "app/ui/chart/picture.h"
#include "app/ui/files/export_menu.h"
#include "engine/store/store.h"
#include "tests/app/ui/printers.h"
#include "tests/engine/toy_study.h"
#include "tests/support/run_tool.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::ui {
namespace {

using testing::ElementsAre;
using Picked = std::pair<int64_t, size_t>;  // a run's id and a position

class RunViewTest : public testing::Test {
 protected:
  RunViewTest() {
    view_.resize(1030, 720);
    view_.show();
    view_.activateWindow();
    EXPECT_TRUE(QTest::qWaitForWindowActive(&view_));
    QObject::connect(&view_, &RunView::point_selected, [this](const auto& run, size_t position) {
      selected_.emplace_back(run->header.id, position);
    });
    QObject::connect(&view_, &RunView::point_activated, [this](const auto& run, size_t position) {
      activated_.emplace_back(run->header.id, position);
    });
    view_.show_run(add_run({"bits=64..256:64"}));
    QCoreApplication::processEvents();
  }

  std::shared_ptr<mulbench::Run> add_run(const std::vector<std::string>& arguments) {
    auto run = std::make_shared<mulbench::Run>(test::finished_run(arguments));
    for (PointResult& result : run->points) {
      result.measurements.push_back({"time", 1e3 / result.measurements[0].value, Origin::Modelled});
    }
    run->study.charts = {{.name = "mix",
                          .label = "Mix",
                          .kind = ChartKind::Stacked,
                          .parts = {"cycles", "time"},
                          .sweep = {{"bits", {128}}}}};
    store_.add_finished_runs({run.get(), 1});
    return runs_.emplace_back(run);
  }

  template <typename Type>
  Type& find(const char* name) {
    return dynamic_cast<Type&>(*view_.findChild<QObject*>(name));
  }
  ChartView& chart() { return find<ChartView>("chart"); }
  QTableView& table() { return *view_.findChild<QTableView*>("points"); }
  void trigger(const char* name) { view_.findChild<QAction*>(name)->trigger(); }
  QPoint centre_of(size_t series, size_t mark) {
    return chart().box_of(chart().panel().marks.by_series.at(series).at(mark)).center().toPoint();
  }
  void click_key(size_t key) {
    QTest::mouseClick(&chart(), Qt::LeftButton, {}, chart().keys.at(key)->outerRect().center());
  }
  QCPRange across() { return chart().panel().x().axis->range(); }
  void drag(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
    QTest::mousePress(&chart(), Qt::LeftButton, keys, from);
    QTest::mouseMove(&chart(), to);
    QTest::mouseRelease(&chart(), Qt::LeftButton, keys, to);
  }

  // Runs the command that the window copies, and compares its picture with the window's own.
  void expect_same_from_the_command() {
    trigger("copy_chart_command");
    const std::string command =
        QApplication::clipboard()->text().replace("chart.pdf", "theirs.svg").toStdString();
    const std::filesystem::path programs = std::filesystem::path(MULBENCH_WORKER).parent_path();
    test::run_tool(
        {"sh", "-c", R"(cd "$0" && PATH="$1" && )" + command + " --db runs.db", folder_.path(), programs});
    std::vector<const mulbench::Run*> runs;
    std::ranges::transform(runs_, std::back_inserter(runs), [](const auto& run) { return run.get(); });
    export_chart(build_chart(runs, view_.chart_spec()), view_.chart_spec(), {}, folder_ / "ours.svg");
    EXPECT_EQ(test::read_file(folder_ / "ours.svg"), test::read_file(folder_ / "theirs.svg")) << command;
  }

  test::TemporaryDirectory folder_;
  Store store_{folder_ / "runs.db"};
  std::vector<std::shared_ptr<mulbench::Run>> runs_;
  ExportMenu export_menu_{nullptr};
  RunView view_{&export_menu_, new QWidget};
  std::vector<Picked> selected_;
  std::vector<Picked> activated_;
};

TEST_F(RunViewTest, TheChartAndASortedTableShareOneSelectionOverOverlays) {
  view_.set_overlays({add_run({"strategy=blocked", "bits=512"})});
  table().sortByColumn(0, Qt::DescendingOrder);
  QTest::mouseClick(&chart(), Qt::LeftButton, {}, centre_of(1, 0));
  EXPECT_THAT(selected_, ElementsAre(Picked{2, 0}));
  EXPECT_EQ(table().selectionModel()->selectedRows().at(0).row(), 0);
  EXPECT_EQ(table().model()->index(0, 0).data().toString(), "run 2");

  QTest::keyClick(&table(), Qt::Key_Down);
  EXPECT_EQ(chart().selected_marks().at(0).series, 0U);
  QTest::keyClick(&table(), Qt::Key_Return);
  QTest::mouseDClick(&chart(), Qt::LeftButton, {}, centre_of(2, 3));
  EXPECT_THAT(activated_, ElementsAre(Picked{1, 0}, Picked{1, 7}));
}

TEST_F(RunViewTest, ArrowKeysWalkThePointsAndEnterActivatesOne) {
  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Down, Qt::Key_Left, Qt::Key_Enter}) {
    QTest::keyClick(&chart(), key);
  }
  EXPECT_THAT(selected_, ElementsAre(Picked{1, 0}, Picked{1, 1}, Picked{1, 5}, Picked{1, 4}));
  EXPECT_THAT(activated_, ElementsAre(Picked{1, 4}));
  view_.refresh();
  EXPECT_EQ(chart().selected_marks().at(0).series, 1U);
}

TEST_F(RunViewTest, APapersFigureHasNoRowToSelect) {
  const auto run = add_run({"strategy=blocked", "bits=512"});
  run->study.literature = {.papers = {{.id = "theirs", .short_name = "Theirs"}},
                           .figures = {{.paper = "theirs",
                                        .point = run->points.at(0).point,
                                        .metric = "cycles",
                                        .value = 2 * run->points.at(0).measurements.at(0).value}}};
  view_.show_run(run);
  QTest::mouseClick(&chart(), Qt::LeftButton, {}, centre_of(0, 0));
  EXPECT_TRUE(table().selectionModel()->hasSelection());
  QTest::keyClick(&chart(), Qt::Key_Down);
  EXPECT_EQ(chart().selected_marks().at(0).series, 1U);
  EXPECT_FALSE(table().selectionModel()->hasSelection());
}

TEST_F(RunViewTest, ADragZoomsAndShiftPansWithinTheChart) {
  const double right_edge = across().upper;
  drag(centre_of(0, 1), centre_of(0, 2));
  EXPECT_NEAR(view_.chart_spec().x_range.value().low, 128, 1);
  EXPECT_NEAR(view_.chart_spec().y_range.value().high, 1920, 15);
  view_.refresh();
  EXPECT_NEAR(across().upper, 192, 1);
  drag({500, 150}, {-5000, 150}, Qt::ShiftModifier);
  EXPECT_NEAR(across().upper, right_edge, 0.1);
  QTest::mouseClick(&find<QToolButton>("reset_zoom_button"), Qt::LeftButton);
  EXPECT_FALSE(view_.chart_spec().x_range || view_.chart_spec().y_range);
}

TEST_F(RunViewTest, ARightClickSelectsThePointForTheMenu) {
  QTest::mousePress(&chart(), Qt::RightButton, {}, centre_of(0, 2));
  EXPECT_THAT(selected_, ElementsAre(Picked{1, 2}));
}

TEST_F(RunViewTest, ATallChartScrollsByTheWheelAndToTheKeyboardsPoint) {
  view_.show_run(add_run({"bits=32..1024:32"}));
  trigger("stacked");
  QCoreApplication::processEvents();
  const QScrollBar& bar = *qobject_cast<QScrollArea*>(chart().parent()->parent())->verticalScrollBar();
  const QPoint at = chart().mapTo(&view_, QPoint(400, 150));
  QWheelEvent wheel(at, view_.mapToGlobal(at), {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
  QSpontaneKeyEvent::setSpontaneous(&wheel);
  qApp->notify(view_.windowHandle(), &wheel);
  EXPECT_GT(bar.value(), 0);
  for (int press = 0; press < 60; ++press) {
    QTest::keyClick(&chart(), Qt::Key_Down);
  }
  EXPECT_TRUE(
      chart().visibleRegion().contains(chart().box_of(chart().selected_marks().at(0)).center().toPoint()));
}

TEST_F(RunViewTest, KeysZoomEveryKindInAndOutAgain) {
  for (const char* kind : {"lines", "bars", "stacked", "heat_map", "scatter"}) {
    trigger(kind);
    const QCPRange whole = across();
    QTest::keyClick(&chart(), Qt::Key_Plus);
    EXPECT_NEAR((whole.upper - whole.lower) / (across().upper - across().lower), ChartView::kZoomStep, 0.02)
        << kind;
    const double low = across().lower;
    QTest::keyClick(&chart(), Qt::Key_Right, Qt::ShiftModifier);
    EXPECT_GT(across().lower, low) << kind;
    QTest::keyClick(&chart(), Qt::Key_Minus);
    EXPECT_FALSE(view_.chart_spec().x_range) << kind;
    QTest::keyClicks(&chart(), "++0");
    EXPECT_EQ(across().upper, whole.upper) << kind;
  }
}

TEST_F(RunViewTest, TheLegendHidesSeriesByMouseAndByKeyboard) {
  click_key(0);
  EXPECT_THAT(view_.chart_spec().hidden, ElementsAre("plain"));
  EXPECT_TRUE(chart().panel().marks.by_series.at(0).empty());
  chart().setFocus();
  for (const Qt::Key key : {Qt::Key_Tab, Qt::Key_Space, Qt::Key_Down, Qt::Key_Space}) {
    QTest::keyClick(QApplication::focusWidget(), key);
  }
  EXPECT_THAT(view_.chart_spec().hidden, ElementsAre("fast"));
  QTest::keyClick(&chart(), Qt::Key_Space, Qt::ControlModifier);
  EXPECT_THAT(view_.chart_spec().hidden, ElementsAre("plain"));
  trigger("show_all_series");
  EXPECT_THAT(view_.chart_spec().hidden, testing::IsEmpty());
}

TEST_F(RunViewTest, APresetSetsTheControlsAndFollowsToTheNextRun) {
  QTest::keyClick(&find<QComboBox>("preset"), Qt::Key_Down);
  EXPECT_EQ(chart().chart().x_values.size(), 2U);
  EXPECT_EQ(find<QToolButton>("only").text(), "bits=128");
  view_.show_run(add_run({"bits=32"}));
  EXPECT_EQ(view_.chart_spec().kind, ChartKind::Stacked);
  EXPECT_EQ(find<QToolButton>("only").text(), "All points");
  emit find<QToolButton>("parts").menu()->aboutToShow();
  trigger("part time");
  EXPECT_THAT(view_.chart_spec().parts, ElementsAre("cycles"));
  EXPECT_EQ(find<QComboBox>("preset").currentIndex(), -1);
}

TEST_F(RunViewTest, TheArrowKeysPassAPresetThatRepeatsAnother) {
  const auto run = add_run({"bits=128"});
  run->study.charts.resize(2, run->study.charts.front());
  run->study.charts.push_back({.name = "last", .label = "Last", .kind = ChartKind::Bars});
  view_.show_run(run);
  for (int press = 0; press < 3; ++press) {
    QTest::keyClick(&find<QComboBox>("preset"), Qt::Key_Down);
  }
  EXPECT_EQ(find<QComboBox>("preset").currentText(), "Last");
}

TEST_F(RunViewTest, TheCopiedCommandDrawsTheSameChart) {
  runs_.front()->header.title = "it's $old";
  store_.relabel(runs_.front()->header);
  view_.set_overlays({add_run({"strategy=fast", "bits=64..256:64"})});
  emit find<QToolButton>("only").menu()->aboutToShow();
  for (const char* action : {"only bits=64", "only bits=192", "only bits=256", "log"}) {
    trigger(action);
  }
  QTest::keyClicks(&find<QComboBox>("baseline"), "plain");
  click_key(1);
  ASSERT_THAT(view_.chart_spec().hidden, ElementsAre("fast, it's $old"));
  for (const char* kind : {"lines", "bars", "stacked", "heat_map", "scatter"}) {
    trigger(kind);
    trigger("zoom_in");
    expect_same_from_the_command();
  }
}

TEST_F(RunViewTest, AnEditedFigureIsSavedAndComesBackInTheCommand) {
  trigger("edit_figure");
  QTest::keyClicks(&find<QLineEdit>("figure_y_label"), "-it's $y");
  QTest::keyClicks(&find<QLineEdit>("series_label"), "a=b, c");
  QTest::keyClick(&find<QComboBox>("series_marker"), Qt::Key_End);
  QTest::keyClick(&find<QComboBox>("figure_legend"), Qt::Key_Down);
  find<QPushButton>("series_down").click();
  find<QDialog>("figure_dialog").accept();
  EXPECT_EQ(chart().chart().series.at(1).label, "a=b, c");
  expect_same_from_the_command();

  const ChartEdits edits = view_.chart_spec().edits;
  trigger("bars");
  EXPECT_EQ(view_.chart_spec().edits, edits.without_words());
  RunView later(&export_menu_, new QWidget);
  later.show_run(runs_.front());
  EXPECT_EQ(later.chart_spec().edits, edits);
}

TEST_F(RunViewTest, PageDownAndTheMouseReachEveryPanel) {
  trigger("scatter");
  ASSERT_EQ(chart().chart().panels.size(), 4U);
  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_PageDown, Qt::Key_PageUp, Qt::Key_PageUp}) {
    QTest::keyClick(&chart(), key);
  }
  QTest::mouseClick(
      &chart(), Qt::LeftButton, {},
      chart()
          .box_of({0, 2, chart().chart().series[0].points[2].x, chart().chart().series[0].points[2].y})
          .center()
          .toPoint());
  EXPECT_THAT(selected_, ElementsAre(Picked{1, 0}, Picked{1, 1}, Picked{1, 0}, Picked{1, 3}, Picked{1, 2}));
}

TEST_F(RunViewTest, RunsOfDifferentStudiesAreOnlyBars) {
  const auto other = add_run({"bits=64"});
  other->study.id = "other";
  view_.set_overlays({other});
  EXPECT_EQ(chart().figure.kind, &kRowsKind);
  EXPECT_EQ(chart().figure.sample(), Sample::Marker);
  EXPECT_FALSE(view_.findChild<QAction*>("lines")->isEnabled());
  view_.set_overlays({});
  EXPECT_EQ(chart().figure.kind, &kLinesKind);
}

// A benchmark, for a release build. It prints the least of five processor times, in milliseconds.
TEST_F(RunViewTest, DISABLED_RedrawsAHundredThousandPoints) {
  const auto time_of = [this](const std::function<void()>& task) {
    double least = HUGE_VAL;
    for (int round = 0; round < 5; ++round) {
      const std::clock_t start = std::clock();
      task();
      view_.repaint();
      least = std::min(least, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return qRound(least);
  };
  for (const auto& [bits, widths] : {std::pair{"64", "1..100000"}, {"32..1024", "1..3125"}}) {
    auto run = std::make_shared<mulbench::Run>(test::finished_run(
        {"strategy=blocked", std::string("bits=") + bits, std::string("width=") + widths}));
    for (int extra = 0; extra < 12; ++extra) {  // as many metrics as a real study has
      run->study.metrics.push_back({"count_" + std::to_string(extra), "Count"});
    }
    uint32_t noise = 1;
    for (PointResult& result : run->points) {
      noise = noise * 1664525 + 1013904223;
      result.measurements[0].value *= 1 + (noise >> 8U) / 4e7;
      for (const Metric& metric : std::span(run->study.metrics).subspan(1)) {
        result.measurements.push_back({metric.name, 1.0 + noise % 1000, Origin::Measured});
      }
    }
    std::cout << "bits=" << bits << " width=" << widths << ": showing the run "
              << time_of([&] { view_.show_run(run); }) << ", sorting "
              << time_of([&] { table().sortByColumn(3, Qt::DescendingOrder); }) << '\n';
    for (const auto& [x, series] : {std::pair{"width", "bits"}, {"bits", "width"}, {"bits", "strategy"}}) {
      std::cout << "  x=" << x << " series=" << series << ':';
      for (const auto& [kind, name] : {std::pair{ChartKind::Lines, "lines"},
                                       {ChartKind::Bars, "bars"},
                                       {ChartKind::Stacked, "stacked"},
                                       {ChartKind::HeatMap, "heat map"},
                                       {ChartKind::Scatter, "trade-off"}}) {
        const ChartSpec spec{.metric = "cycles",
                             .x_axis = x,
                             .series_axis = series,
                             .kind = kind,
                             .x_metric = "time",
                             .parts = {"cycles", "time"}};
        std::cout << ' ' << name << ' ' << time_of([&] { view_.set_chart(spec); });
      }
      const ChartSpec relative{
          .metric = "cycles", .x_axis = x, .series_axis = series, .baseline = {{"width", 1}}};
      std::cout << " relative " << time_of([&] { view_.set_chart(relative); }) << '\n';
    }
  }
}

}  // namespace
}  // namespace mulbench::ui
