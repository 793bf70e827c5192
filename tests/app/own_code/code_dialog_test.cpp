// The inspector's code and profile.
#include "app/ui/inspector/code_dialog.h"

#include <gmock/gmock.h>

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTableView>
#include <QTest>

#include "app/ui/inspector/source_view.h"
#include "app/workers/worker_process.h"
#include "engine/client/catalog.h"
#include "engine/sweep/code_reader.h"
#include "engine/sweep/own_strategies.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::ui {
namespace {

int64_t cycles_in(const QAbstractItemView& table) {
  const QAbstractItemModel& model = *table.model();
  int column = 0;
  while (column < model.columnCount() && model.headerData(column, Qt::Horizontal) != "Cycles") {
    ++column;
  }
  int64_t total = 0;
  for (int row = 0; row < model.rowCount(); ++row) {
    total += model.index(row, column).data().toString().remove(QRegularExpression("\\D")).toLongLong();
  }
  return total;
}

TEST(CodeDialog, OpensAtTheLeakAndSetsTwoProfilesSideBySide) {
  test::TemporaryDirectory folder;
  folder.write("square.S", test::read_file(MULBENCH_SOURCE "/examples/kernels/square.S"));
  const auto file = folder.write("leaky.S",
                                 ".global leaky\nleaky: movw r26, r22\n ld r0, X\n sbrc r0, 0\n nop\n rjmp "
                                 "square\n#include \"square.S\"\n");
  const WorkerFactory workers = local_workers(MULBENCH_WORKER);
  const StudyDescription study = load_catalog(workers, "multiprecision").study("multiprecision");
  Sweep sweep{.study = study.id, .inputs = 1};
  add_code(study, sweep, read_user_code(study, file));
  sweep.axes = {{"strategy", {"leaky", "tuned"}}, {"bits", {160}}};
  const auto run = std::make_shared<mulbench::Run>(plan_run(study, sweep));
  for (PointResult& result : run->points) {
    result.status = Status::Ok;
  }
  const size_t leaky = run->points.at(0).point.at("strategy") == Value("leaky") ? 0 : 1;

  CodeDialog dialog(run, leaky, sweep.code, workers, nullptr);
  dialog.show();
  const auto& profile = *dialog.findChild<QTableView*>("profile");
  ASSERT_TRUE(QTest::qWaitFor([&] { return cycles_in(profile) > 0; }, 30'000));
  EXPECT_EQ(dialog.findChild<QComboBox*>("code_file")->currentText(), "leaky.S");
  EXPECT_EQ(dialog.findChild<QPlainTextEdit*>()->textCursor().blockNumber() + 1, 4);

  dialog.findChild<QComboBox*>("profile_other")->setCurrentIndex(1);
  const auto& other = *dialog.findChild<QTableView*>("other profile");
  ASSERT_TRUE(QTest::qWaitFor([&] { return cycles_in(other) > 0; }, 30'000));
  for (const int detail : {0, 1, 2}) {
    dialog.findChild<QComboBox*>("profile_detail")->setCurrentIndex(detail);
    EXPECT_EQ(cycles_in(profile), 2627 + 7);
    EXPECT_EQ(cycles_in(other), 1291);
  }
}

}  // namespace
}  // namespace mulbench::ui
