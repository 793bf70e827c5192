#include <gtest/gtest.h>

#include <QApplication>
#include <QSettings>

#include "tests/support/temporary_directory.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // Nothing of the developer's desktop may reach the tests, or be changed by them.
  const mulbench::test::TemporaryDirectory settings;
  qputenv("XDG_CONFIG_HOME", settings.path().string().c_str());
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");
  qputenv("MULBENCH_PLUGIN_PATH", MULBENCH_TEST_PLUGINS);
  const QApplication application(argc, argv);
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  QApplication::setOrganizationName("mulbench");
  QApplication::setApplicationName("mulbench");
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path().string().c_str());
  return RUN_ALL_TESTS();
}
