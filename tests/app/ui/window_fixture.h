// The real window over a fresh store and real workers, driven by mouse and keyboard.
#pragma once

#include <gmock/gmock.h>

#include "app/ui/window/main_window.h"
#include "engine/chart/chart_data.h"
#include "tests/app/ui/printers.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::ui {

class WindowTest : public testing::Test {
 protected:
  WindowTest();

  // Also waits for the run that a first launch starts.
  void open_window();
  void wait_until_idle();
  static bool wait_until(const std::function<bool()>& condition);

  // The widget or action with this object name.
  template <typename Type>
  Type& find(const QString& name = {}) {
    auto* found = window_->findChild<Type*>(name);
    if (found == nullptr) {
      throw std::runtime_error("the window has no " + name.toStdString());
    }
    return *found;
  }

  void click(const QString& button, Qt::KeyboardModifiers keys = {});
  void click_row(const QString& list, int row);
  void type(const QString& field, const QString& text);
  void choose(const QString& picker, const QString& name);
  void pick_study(const std::string& id);
  // Leaves only these values of the axis picked.
  void pick_only(const QString& axis, const QStringList& values);
  void run_sweep();
  // Through the menu's action and the file dialog.
  void export_as(const QString& format, const std::filesystem::path& file);

  // The text of a label, or nothing while it is hidden.
  std::string shown(const QString& label);
  std::string status();
  const ChartData& chart();
  int column_headed(const QString& heading);
  std::vector<std::string> column_text(const QString& heading);

  test::TemporaryDirectory folder_;
  Store store_;
  WorkerFactory workers_;
  Catalog catalog_;
  std::unique_ptr<MainWindow> window_;
};

}  // namespace mulbench::ui
