// The window loses and leaks no more than the commands do.
#include <QInputDialog>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

#include "engine/client/sweep_file.h"
#include "engine/import/importer.h"
#include "engine/tool.h"
#include "tests/app/workbench/workbench_fixture.h"

namespace mulbench::ui {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

const std::filesystem::path kReleasedRun = MULBENCH_EXAMPLES "/../tests/engine/released/run-1.json";

TEST_F(Workbench, ImportedCodeIsBuiltOnlyAfterAYes) {
  if (!can_confine_tools()) {
    GTEST_SKIP() << "this system cannot confine a compiler";
  }
  import_files(std::vector<ImportFile>{{kReleasedRun}}, store_, {});
  open_window();
  find<QAction>("explore_page").trigger();
  const auto answer = [&](bool yes) {
    auto& question = find<QMessageBox>("trust_question");
    EXPECT_THAT(question.detailedText().toStdString(), HasSubstr("add_column"));
    yes ? find<QPushButton>("trust_code").click() : question.button(QMessageBox::Cancel)->click();
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  };
  find<QAction>("run").trigger();
  answer(false);
  EXPECT_EQ(store_.runs().size(), 1);
  find<QAction>("run").trigger();
  answer(true);
  wait_until_idle();
  EXPECT_EQ(store_.runs().front().tally.to_string(), "4 ok");
  EXPECT_TRUE(store_.load_run(2).sweep.code.at(0).needs_trust());

  regain_focus();
  inspect("mine");
  click("show_code");
  EXPECT_EQ(window_->findChild<QPlainTextEdit*>("code"), nullptr);
  answer(true);
  ASSERT_TRUE(wait_until([&] { return !find<QPlainTextEdit>("code").toPlainText().isEmpty(); }));
  find<QPlainTextEdit>("code").window()->close();
  find<QAction>("sketch").trigger();
  answer(false);
}

TEST_F(Workbench, ExportsHaveTheSourceOnlyOnRequestAndSpareTheDatabase) {
  import_files(std::vector<ImportFile>{{kReleasedRun}}, store_, {});
  open_window();
  const std::string source = store_.load_run(1).sweep.code.at(0).content;
  export_as("json", folder_ / "bare.json");
  export_as("source", folder_ / "whole.json");
  EXPECT_THAT(test::read_file(folder_ / "bare.json"), AllOf(HasSubstr("mine.S"), Not(HasSubstr(source))));
  EXPECT_THAT(test::read_file(folder_ / "whole.json"), HasSubstr(source));
  EXPECT_THROW(write_sweep_file(store_.file(), {"multiprecision"}), UsageError);
}

TEST_F(Workbench, FailedPointsAreRetriedWithALongerLimit) {
  mulbench::Run run = plan_run(catalog_.study("multiprecision"),
                               {"multiprecision", {{"strategy", {"tuned"}}, {"bits", {32, 64}}}});
  for (PointResult& result : run.points) {
    result = {result.point, Status::Failed, "no result within the time limit"};
  }
  store_.add_finished_runs({&run, 1});
  open_window();
  find<QAction>("retry").trigger();
  EXPECT_GT(find<QInputDialog>("retry_question").intValue(), kDefaultTimeLimit.count());
  find<QInputDialog>("retry_question").accept();
  wait_until_idle();
  EXPECT_THAT(column_text("Status"), Each("ok"));
  EXPECT_FALSE(find<QAction>("retry").isEnabled());
}

}  // namespace
}  // namespace mulbench::ui
