#include "app/ui/window/window_layout.h"

#include <QAction>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace mulbench::ui {
namespace {

constexpr const char* kGeometryKey = "window/geometry";
constexpr QSize kRoomForFrame(4, 32);

QString key_of(const QObject* part) {
  return "window/" + part->objectName();
}

}  // namespace

void save_layout(const QMainWindow& window, const QList<QAction*>& switches) {
  QSettings settings;
  settings.setValue(kGeometryKey, window.saveGeometry());
  for (const auto* splitter : window.findChildren<QSplitter*>()) {
    if (splitter->window() == &window) {
      settings.setValue(key_of(splitter), splitter->saveState());
    }
  }
  for (const QAction* action : switches) {
    settings.setValue(key_of(action), action->isChecked());
  }
}

void restore_layout(QMainWindow& window, const QList<QAction*>& switches) {
  const QSettings settings;
  if (!window.restoreGeometry(settings.value(kGeometryKey).toByteArray())) {
    window.resize(QSize(1366, 768).boundedTo(window.screen()->availableSize() - kRoomForFrame));
  }
  for (auto* splitter : window.findChildren<QSplitter*>()) {
    splitter->restoreState(settings.value(key_of(splitter)).toByteArray());
  }
  for (QAction* action : switches) {
    if (settings.value(key_of(action)).toBool()) {
      action->setChecked(true);
    }
  }
}

}  // namespace mulbench::ui
