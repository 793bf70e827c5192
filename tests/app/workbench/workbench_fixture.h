#pragma once

#include <QAction>
#include <QDropEvent>
#include <QMimeData>
#include <QTableView>
#include <QTest>

#include "tests/app/ui/window_fixture.h"

namespace mulbench::ui {

class Workbench : public WindowTest {
 protected:
  void drop(const std::filesystem::path& file) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(file.string().c_str())});
    QDragEnterEvent enter({600, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window_.get(), &enter);
    ASSERT_TRUE(enter.isAccepted());
    QDropEvent release({600, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window_.get(), &release);
  }

  // As the keyboard would: to the widget that has the focus, and so to the shortcuts.
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QCoreApplication::processEvents();
    QTest::keyClick(window_->windowHandle(), key, modifiers);
    QCoreApplication::processEvents();
  }

  void regain_focus() {
    window_->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window_.get()));
  }

  std::vector<std::string> row_text(const QString& table, int row) {
    const QAbstractItemModel& model = *find<QTableView>(table).model();
    std::vector<std::string> cells(static_cast<size_t>(model.columnCount()));
    for (size_t column = 0; column < cells.size(); ++column) {
      cells[column] = model.index(row, static_cast<int>(column)).data().toString().toStdString();
    }
    return cells;
  }

  void click_cell(const QString& table, int row) {
    auto& view = find<QTableView>(table);
    const QModelIndex cell = view.model()->index(row, view.columnAt(5));
    view.scrollTo(cell);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(cell).center());
  }

  // Opens the inspector on the strategy's first point.
  void inspect(const std::string& strategy) {
    const std::vector<std::string> strategies = column_text("Strategy");
    click_cell("points", static_cast<int>(std::ranges::find(strategies, strategy) - strategies.begin()));
    press(Qt::Key_Return);
  }
};

}  // namespace mulbench::ui
