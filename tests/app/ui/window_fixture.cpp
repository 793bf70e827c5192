#include "tests/app/ui/window_fixture.h"

#include <algorithm>

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QSettings>
#include <QStatusBar>
#include <QTableView>
#include <QTest>
#include <QToolButton>

#include "app/ui/chart/chart_view.h"
#include "app/workers/worker_process.h"

namespace mulbench::ui {

WindowTest::WindowTest()
    : store_(folder_ / "runs.db"),
      workers_(local_workers(MULBENCH_WORKER)),
      catalog_(load_catalog(workers_)) {
  QSettings().clear();
}

void WindowTest::open_window() {
  window_.reset();
  window_ = std::make_unique<MainWindow>(Lab{store_, catalog_, workers_});
  window_->resize(1366, 768);
  window_->show();
  window_->activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(window_.get()));
  wait_until_idle();
  click("explore_page");
}

bool WindowTest::wait_until(const std::function<bool()>& condition) {
  constexpr int kPatienceMilliseconds = 60'000;
  return QTest::qWaitFor(condition, kPatienceMilliseconds);
}

void WindowTest::wait_until_idle() {
  ASSERT_TRUE(wait_until([&] { return !find<QAction>("cancel").isEnabled(); }));
  QCoreApplication::processEvents();
}

void WindowTest::click(const QString& button, Qt::KeyboardModifiers keys) {
  QCoreApplication::processEvents();
  auto& target = find<QToolButton>(button);
  ASSERT_TRUE(target.isVisible() && target.isEnabled()) << button.toStdString();
  QTest::mouseClick(&target, Qt::LeftButton, keys);
}

void WindowTest::click_row(const QString& list, int row) {
  auto& view = find<QListView>(list);
  const QModelIndex index = view.model()->index(row, 0);
  view.scrollTo(index);
  QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
}

void WindowTest::type(const QString& field, const QString& text) {
  auto& input = find<QLineEdit>(field);
  input.selectAll();
  QTest::keyClick(&input, Qt::Key_Delete);
  QTest::keyClicks(&input, text);
}

void WindowTest::choose(const QString& picker, const QString& name) {
  auto& box = find<QComboBox>(picker);
  const int wanted = box.findData(name);
  ASSERT_GE(wanted, 0) << name.toStdString();
  QTest::keyClick(&box, Qt::Key_Home);
  for (int i = 0; i < wanted; ++i) {
    QTest::keyClick(&box, Qt::Key_Down);
  }
}

void WindowTest::pick_study(const std::string& id) {
  const auto study = std::ranges::find(catalog_.studies, id, &StudyDescription::id);
  click_row("studies", static_cast<int>(study - catalog_.studies.begin()));
}

void WindowTest::pick_only(const QString& axis, const QStringList& values) {
  for (const QString& value : values) {
    click(axis + '=' + value, value == values.first() ? Qt::ControlModifier : Qt::NoModifier);
  }
}

void WindowTest::run_sweep() {
  click("run");
  wait_until_idle();
}

void WindowTest::export_as(const QString& format, const std::filesystem::path& file) {
  find<QAction>("export_" + format).trigger();
  find<QLineEdit>("fileNameEdit").setText(file.string().c_str());
  QTest::keyClick(&find<QFileDialog>(), Qt::Key_Enter);
  ASSERT_TRUE(wait_until([&] { return window_->findChild<QFileDialog*>() == nullptr; }));
}

std::string WindowTest::shown(const QString& label) {
  find<QLabel>(label);  // which must exist, and may do so on several pages
  for (const QLabel* each : window_->findChildren<QLabel*>(label)) {
    if (each->isVisible()) {
      return each->text().toStdString();
    }
  }
  return "";
}

std::string WindowTest::status() {
  return window_->statusBar()->currentMessage().toStdString();
}

const ChartData& WindowTest::chart() {
  return dynamic_cast<ChartView&>(find<QWidget>("chart")).chart();
}

int WindowTest::column_headed(const QString& heading) {
  const QAbstractItemModel& model = *find<QTableView>("points").model();
  for (int column = 0; column < model.columnCount(); ++column) {
    if (model.headerData(column, Qt::Horizontal).toString().section('\n', 0, 0) == heading) {
      return column;
    }
  }
  throw std::runtime_error("the table has no column " + heading.toStdString());
}

std::vector<std::string> WindowTest::column_text(const QString& heading) {
  const QAbstractItemModel& model = *find<QTableView>("points").model();
  const int column = column_headed(heading);
  std::vector<std::string> cells(static_cast<size_t>(model.rowCount()));
  for (size_t row = 0; row < cells.size(); ++row) {
    cells[row] = model.index(static_cast<int>(row), column).data().toString().toStdString();
  }
  return cells;
}

}  // namespace mulbench::ui
