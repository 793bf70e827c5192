// The sweep editor, the chart's controls, the table and the menus.
#include <algorithm>

#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QSplitter>
#include <QTableView>
#include <QTest>
#include <QToolButton>

#include "app/ui/widgets/theme.h"
#include "engine/run/run_export.h"
#include "tests/app/ui/window_fixture.h"

namespace mulbench::ui {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(WindowTest, TheEditorCountsPointsAndDisablesAxesThatDoNotApply) {
  open_window();
  const std::string default_count = shown("point_count");
  pick_only("strategy", {"comba"});
  type("bits", "64..256:64");
  EXPECT_EQ(shown("point_count"), "4 points");
  EXPECT_FALSE(find<QLineEdit>("block_width").isEnabled());

  click("strategy=hybrid");
  type("block_width", "2,4");
  EXPECT_EQ(shown("point_count"), "12 points");
  click("reset");
  EXPECT_EQ(shown("point_count"), default_count);
}

TEST_F(WindowTest, UntouchedFieldsFollowTheTargetsDefaults) {
  open_window();
  pick_study("x25519");
  pick_only("target", {"cuda"});
  EXPECT_TRUE(find<QToolButton>("strategy=ten-lane").isChecked());
  type("threads", "7");
  pick_only("target", {"cpu"});
  EXPECT_FALSE(find<QToolButton>("strategy=ten-lane").isChecked());
  EXPECT_TRUE(find<QToolButton>("strategy=openssl").isChecked());
  EXPECT_EQ(find<QLineEdit>("threads").text(), "7");
}

TEST_F(WindowTest, TimingsCanBeShownRelativeToABaseline) {
  open_window();
  pick_study("faulty");
  run_sweep();
  QTest::keyClick(&find<QComboBox>("baseline"), Qt::Key_Down);
  QTest::keyClick(&find<QComboBox>("baseline"), Qt::Key_Down);
  EXPECT_EQ(chart().y_label, "Cost, relative to size 2");
  EXPECT_EQ(chart().series.at(0).points.at(2).y, 2.25);
}

TEST_F(WindowTest, TheEditorShowsEachErrorInPlaceAndWillNotRun) {
  open_window();
  type("bits", "100");
  type("seed", "-1");
  click("operation=square");
  EXPECT_THAT(shown("bits error"), HasSubstr("multiples of 32"));
  EXPECT_THAT(shown("seed error"), HasSubstr("whole number"));
  EXPECT_EQ(shown("operation error"), "Pick at least one.");
  EXPECT_FALSE(find<QAction>("run").isEnabled());

  click("reset");
  EXPECT_EQ(shown("bits error") + shown("seed error") + shown("operation error"), "");
  EXPECT_TRUE(find<QAction>("run").isEnabled());
}

TEST_F(WindowTest, ASweepTooLargeIsRefusedAndMarkupStaysText) {
  const IntegerRange range{1, 1000};
  catalog_.studies.push_back({.id = "wide",
                              .axes = {{"kind", "Kind", "", {{"a&b", "<b>bold</b>"}}, {}, {"a&b"}},
                                       {"rows", "Rows", "", {}, range, {1}},
                                       {"columns", "Columns", "", {}, range, {1}}}});
  open_window();
  pick_study("wide");
  EXPECT_EQ(find<QToolButton>("kind=a&b").text(), "a&&b");
  EXPECT_EQ(find<QToolButton>("kind=a&b").toolTip(), "<qt>&lt;b&gt;bold&lt;/b&gt;</qt>");
  type("rows", "1..1000");
  type("columns", "1..1000");
  EXPECT_THAT(shown("point_count"), HasSubstr("1000000 points"));
  EXPECT_FALSE(find<QAction>("run").isEnabled());
}

TEST_F(WindowTest, ABrokenPluginIsListedWithItsReason) {
  catalog_ = {.broken = {{"old", "it has interface version 0"}}};
  open_window();
  EXPECT_THAT(shown("study_summary"), HasSubstr("interface version 0"));
  EXPECT_THAT(shown("chart_message"), HasSubstr("press Run"));
  EXPECT_FALSE(find<QAction>("export_png").isEnabled());
  EXPECT_TRUE(store_.runs().empty());
}

TEST_F(WindowTest, PeersMoveTheChartToAMetricThatTheyHaveAndBack) {
  open_window();
  click("peers");
  EXPECT_EQ(find<QComboBox>("metric").currentData().toString(), "cycles");
  EXPECT_THAT(status(), HasSubstr("so the chart now shows"));
  EXPECT_THAT(chart().series, Contains(Field(&ChartSeries::kind, SeriesKind::Peer)));

  click("peers");
  EXPECT_THAT(chart().series, Contains(Field(&ChartSeries::kind, SeriesKind::Published)));
  click("paper");
  EXPECT_THAT(chart().series, Not(Contains(Field(&ChartSeries::kind, SeriesKind::Published))));
}

TEST_F(WindowTest, TheChartFollowsItsControlsAndKeepsThemForTheNextRun) {
  open_window();
  choose("metric", "flash");
  choose("x_axis", "strategy");
  choose("series", "bits");
  QTest::keyClick(window_.get(), Qt::Key_L, Qt::ControlModifier);
  run_sweep();
  EXPECT_EQ(chart().unit, "bytes");
  EXPECT_FALSE(chart().x_is_numeric);
  EXPECT_TRUE(find<QAction>("bars").isChecked());
  EXPECT_TRUE(find<QAction>("log").isChecked());
}

TEST_F(WindowTest, ClickingAHeadingSortsByNumberWithBlanksLast) {
  open_window();
  auto& table = find<QTableView>("points");
  const QAbstractItemModelTester tester(table.model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
  pick_only("strategy", {"comba", "lazy-doubling"});
  click("operation=multiply");
  run_sweep();

  const QString heading = QString::fromStdString(catalog_.studies.front().metrics.front().label);
  QHeaderView& header = *table.horizontalHeader();
  for (const bool ascending : {true, false}) {
    const QPoint centre(header.sectionViewportPosition(column_headed(heading)) + 20, 10);
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, centre);
    std::vector<std::string> cells = column_text(heading);
    EXPECT_EQ(cells.back(), "");
    EXPECT_TRUE(std::ranges::is_partitioned(cells, [](const auto& cell) { return !cell.empty(); }));
    std::erase(cells, "");
    EXPECT_TRUE(std::ranges::is_sorted(
        cells, {}, [&](const auto& cell) { return std::stod(cell) * (ascending ? 1 : -1); }));
  }
}

TEST_F(WindowTest, EachExportWritesItsFormat) {
  open_window();
  const auto exported = [&](const std::string& format) {
    export_as(QString::fromStdString(format), folder_ / "run");
    return test::read_file(folder_ / ("run." + format));
  };
  EXPECT_THAT(exported("png"), StartsWith("\x89PNG"));
  EXPECT_THAT(exported("pdf"), StartsWith("%PDF"));
  EXPECT_EQ(exported("csv"), to_csv(long_table(store_.load_run(1))));
  EXPECT_EQ(exported("json"), to_json_document(store_.load_run(1)));
}

TEST_F(WindowTest, AFailedExportIsReported) {
  open_window();
  export_as("png", folder_ / "chart.bmp");
  EXPECT_THAT(shown("error"), HasSubstr("must end in .png"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "chart.bmp"));
}

TEST_F(WindowTest, TheThemeAndTheLayoutAreRemembered) {
  open_window();
  find<QAction>("dark").trigger();
  find<QSplitter>("sweep_and_results").setSizes({400, 900});
  const QList<int> sizes = find<QSplitter>("sweep_and_results").sizes();
  window_->close();
  apply_theme(ThemeChoice::Light);

  open_window();
  EXPECT_EQ(QApplication::palette().color(QPalette::Window), dark_theme().window);
  EXPECT_EQ(find<QSplitter>("sweep_and_results").sizes(), sizes);
  find<QAction>("system").trigger();
  EXPECT_EQ(QApplication::palette().color(QPalette::Window), light_theme().window);
}

TEST_F(WindowTest, TabGoesDownTheSweepAndThenAcrossTheResults) {
  open_window();
  pick_study("faulty");
  pick_study("multiprecision");
  QCoreApplication::processEvents();
  const std::vector<std::string> landmarks = {"reset", "strategy=tuned", "bits",   "seed", "run", "metric",
                                              "log",   "export",         "points", "runs"};
  std::vector<std::string> visited;
  find<QWidget>("studies").setFocus();
  do {
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
    visited.push_back(QApplication::focusWidget()->objectName().toStdString());
  } while (visited.back() != "studies" && visited.size() < 100);
  std::erase_if(visited, [&](const auto& name) { return std::ranges::count(landmarks, name) == 0; });
  EXPECT_EQ(visited, landmarks);
}

}  // namespace
}  // namespace mulbench::ui
