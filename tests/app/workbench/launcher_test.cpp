// Choosing a launcher in the window.
#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QTest>

#include "app/ui/window/launcher_switch.h"
#include "tests/app/ui/window_fixture.h"

namespace mulbench::ui {
namespace {

class LauncherWindow : public WindowTest {
 protected:
  void start() {
    switch_.reset();
    switch_.emplace(Lab{store_, catalog_, workers_});
  }

  template <typename Type>
  Type& part(const QString& name) {
    return *switch_->window().findChild<Type*>(name);
  }

  bool says(const QString& label, const QString& text) {
    return wait_until([&] { return part<QLabel>(label).text().contains(text); });
  }

  bool is_idle() {
    return wait_until([&] { return part<QAction>("launcher").isEnabled(); });
  }

  void enter(const QString& command) {
    part<QLineEdit>("launcher_command").setText(command);
    part<QLineEdit>("launcher_worker").setText(MULBENCH_WORKER);
    QTest::keyClick(&part<QLineEdit>("launcher_command"), Qt::Key_Return);
  }

  std::optional<LauncherSwitch> switch_;
};

TEST_F(LauncherWindow, ALauncherIsTriedThenUsedAndRemembered) {
  start();
  EXPECT_TRUE(says("where", "this machine"));
  ASSERT_TRUE(is_idle());
  part<QAction>("launcher").trigger();
  enter("false");
  EXPECT_TRUE(says("launcher_state", "exit status 1 before a worker answered"));
  enter("env 'MULBENCH_HOST=far away'");
  ASSERT_TRUE(says("where", "far away"));

  const size_t earlier = store_.runs().size();
  part<QAction>("run").trigger();
  ASSERT_TRUE(is_idle());
  ASSERT_EQ(store_.runs().size(), earlier + 1);
  EXPECT_EQ(store_.load_run(store_.find_run("last")).points.at(0).environment.at("host"), "far away");

  start();
  EXPECT_TRUE(says("where", "far away"));
}

}  // namespace
}  // namespace mulbench::ui
